/** Where new columns go in a sheet. */
import type { SheetRow, Workbook } from "./workbook.ts";
import { type NewCells, type NewColumns, tablesOf } from "./workbook_edit.ts";
import type { Area } from "./workbook_xml.ts";

/** Which columns of a sheet have content. A cell that has only a style, or only spaces, has none. */
export class Content {
  /** The column after the last one with content, from 0. */
  end = 0;
  /** The columns with content in the header or under it. */
  readonly inBody = new Set<number>();

  add(cells: SheetRow["cells"], isBody: boolean): void {
    cells.forEach((cell, column) => {
      if (!cell?.value.trim() && !cell?.formula) return;
      this.end = Math.max(this.end, column + 1);
      if (isBody) this.inBody.add(column);
    });
  }
}

/**
 * Puts new columns after the last one with content. If the texts are in an Excel Table that has room beside it, they
 * go there, so that it can grow.
 */
export function placed(
  workbook: Workbook,
  cells: NewCells,
  content: Content,
  merged: readonly Area[],
): NewColumns {
  const top = cells.rows[0]!.number, bottom = cells.rows.at(-1)!.number;
  const tables = tablesOf(workbook, cells.sheet), own = tables.find(({ holds }) => holds(cells));
  // A new cell under a merged one could not be seen, and one in another Table would be sorted with that.
  const obstacles = [...merged, ...tables.map(({ area }) => area)]
    .filter((area) => area.bottom >= top && area.top <= Math.max(bottom, own?.area.bottom ?? 0));
  const isFree = (column: number): boolean =>
    !content.inBody.has(column) && !obstacles.some(({ left, right }) => left <= column && column <= right);
  if (own && cells.sources.every((_, i) => isFree(own.area.right + 1 + i))) {
    return { ...cells, column: own.area.right + 1 };
  }
  return { ...cells, column: obstacles.reduce((end, { right }) => Math.max(end, right + 1), content.end) };
}
