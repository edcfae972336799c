import { METRIC_NAMES } from "../evaluation/metrics.ts";
import { findSideBySide, type FoundCell, type TableQuery } from "../experiments/find_table.ts";
import { originOf, ownNote, pretrainingNote } from "../experiments/origin.ts";
import type { FindOptions } from "../experiments/store.ts";
import type { Table } from "../experiments/table.ts";
import type { Figure } from "./figure.ts";
import { type Bar, barPlot } from "./plots.ts";

/**
 * One dataset's scores in a table as bars, ours with their intervals beside the published ones. Unless the query
 * names a preset, any `paper` runs have bars of their own.
 *
 * ```ts
 * console.log(await resultsFigure("table5", "twitter"));
 * ```
 */
export async function resultsFigure(
  choice: string | Table,
  dataset: string,
  query: Omit<TableQuery, "datasets"> & FindOptions = {},
): Promise<Figure> {
  const { title, cells } = await findSideBySide(choice, { ...query, datasets: [dataset] });
  const { metric, preset } = cells[0]!,
    shown = cells.filter((cell) => !cell.measure && cell.metric === metric);
  const hasColumns = new Set(shown.map(({ column }) => column)).size > 1;
  const hasTwins = shown.some((cell) => cell.preset !== preset);
  const groupOf = (size: string): string => hasTwins ? `ours, ${size} preset` : "ours";

  // A variant has one cell, or one for each preset.
  const barsOf = (twins: FoundCell[]): Bar[] => {
    const { row, column, published } = twins[0]!;
    const own = twins.filter(({ runs }) => ownNote(runs))
      .map((cell) => `${hasTwins ? `${cell.preset}: ` : ""}${ownNote(cell.runs)}`).join("; ");
    const label = [row, hasColumns && column].filter(Boolean).join(", ") + (own && ` (${own})`);
    return [
      ...twins.flatMap(({ value, low, high, preset }) =>
        value === undefined ? [] : [{ label, group: groupOf(preset), value, low, high }]
      ),
      ...published === undefined ? [] : [{ label, group: "published", value: published }],
    ];
  };
  const bars = [...Map.groupBy(shown, ({ variant }) => variant).values()].flatMap(barsOf);
  // The published bars keep their colour whether or not there are `paper` ones.
  const groups = [groupOf(preset), ...bars.some(({ group }) => group === "published") ? ["published"] : []];
  return barPlot(bars, {
    title: [`${title}. Ours: ${originOf(cells)}`, pretrainingNote(shown)].filter(Boolean).join(". "),
    x: `${METRIC_NAMES[metric]} on ${dataset}, with a 95% interval`,
    groups,
  });
}
