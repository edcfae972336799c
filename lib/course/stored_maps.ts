import type { Preset } from "../base/settings.ts";
import type { Figure } from "../display/figure.ts";
import { findSideBySide } from "../experiments/find_table.ts";
import { originOf, ownNote, pretrainingNote } from "../experiments/origin.ts";
import type { FindOptions } from "../experiments/store.ts";
import { embeddingMap, type EmbeddingMapOptions } from "./embedding_map.ts";

/**
 * The embedding map of a cell of Table 5 on Twitter, at each preset that it is stored for. Each title says where its
 * run was made. `random` is the paper's Figure 3, and `elmo` its Figure 4.
 *
 * ```ts
 * await show(...(await storedMaps("elmo", { title: "Figure 4" })).values());
 * ```
 */
export async function storedMaps(
  variant: string,
  { title, publishedOnly, ...options }: EmbeddingMapOptions & FindOptions,
): Promise<Map<Preset, Figure>> {
  const { cells } = await findSideBySide("table5", {
    datasets: ["twitter"],
    variants: [variant],
    publishedOnly,
  });
  const maps = new Map<Preset, Figure>();
  for (const cell of cells.filter(({ runs }) => runs.length > 0)) {
    const runs = cell.runs.slice(0, 1);
    const origin = [title, originOf([{ ...cell, runs }]), ownNote(runs)].filter(Boolean).join("; ");
    const whole = [origin, pretrainingNote([cell])].filter(Boolean).join(". ");
    maps.set(cell.preset, await embeddingMap(runs[0]!, { ...options, title: whole }));
  }
  return maps;
}
