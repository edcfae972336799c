import { named } from "../../base/errors.ts";
import type { Table } from "../table.ts";
import { table3 } from "./table3.ts";

/** Every table that `reproduce` can name. */
export const TABLES: readonly Table[] = [
  table3,
];

export function tableNamed(name: string): Table {
  return named("table", name, TABLES);
}
