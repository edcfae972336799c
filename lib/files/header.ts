/** A header is looked for in this many rows. Whatever stands above it is a title. */
export const HEADER_ROWS = 20;

/** The first row with a cell for each of `headings`, and the columns of those cells. */
export function findHeader(
  rows: readonly (readonly string[])[],
  headings: readonly RegExp[],
): { row: number; columns: number[] } | undefined {
  for (const [row, cells] of rows.slice(0, HEADER_ROWS).entries()) {
    const columns = headings.map((heading) => cells.findIndex((cell) => heading.test(cell.trim())));
    if (!columns.includes(-1)) return { row, columns };
  }
  return undefined;
}
