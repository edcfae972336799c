import type { Preset } from "../base/settings.ts";
import type { Figure } from "../display/figure.ts";
import { findSideBySide } from "../experiments/find_table.ts";
import { originOf, ownNote, pretrainingNote } from "../experiments/origin.ts";
import type { FindOptions } from "../experiments/store.ts";
import { embeddingMap, type EmbeddingMapOptions } from "./embedding_map.ts";

/** Which stored cell to map, and how. */
export interface StoredMapOptions extends EmbeddingMapOptions, FindOptions {
  /** By default, `table5`. */
  table?: string;
  /** By default, `twitter`. */
  dataset?: string;
}

/**
 * The embedding map of a table's cell, at each preset that it is stored for. Each title says whose run it is drawn
 * from, and where that was made. Table 3's cells make the paper's Figure 3, and Table 5's its Figure 4.
 *
 * ```ts
 * const maps = await storedMaps("elmo", { dataset: "us-accidents-1k", title: "Figure 4: ELMo" });
 * await show(...maps.values());
 * ```
 */
export async function storedMaps(
  variant: string,
  { table = "table5", dataset = "twitter", title, publishedOnly, ...options }: StoredMapOptions,
): Promise<Map<Preset, Figure>> {
  const { cells } = await findSideBySide(table, { datasets: [dataset], variants: [variant], publishedOnly });
  const maps = new Map<Preset, Figure>();
  for (const cell of cells.filter(({ runs }) => runs.length > 0)) {
    const runs = cell.runs.slice(0, 1);
    const origin = `Drawn from ${ownNote(runs) || "our run"}: ${originOf([{ ...cell, runs }])}`;
    const whole = [title, origin, pretrainingNote([cell])].filter(Boolean).join(". ");
    maps.set(cell.preset, await embeddingMap(runs[0]!, { ...options, title: whole }));
  }
  return maps;
}
