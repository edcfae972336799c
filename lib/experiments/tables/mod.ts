import { named } from "../../base/errors.ts";
import type { Table } from "../table.ts";
import { controls } from "./controls.ts";
import { ihsTable1, ihsTable2 } from "./ihs.ts";
import { rankerAblation, rankerTable } from "./ranker.ts";
import { table3 } from "./table3.ts";
import { table4 } from "./table4.ts";
import { table5, table6 } from "./table5.ts";
import { table7 } from "./table7.ts";
import { table8 } from "./table8.ts";
import { table9 } from "./table9.ts";

/** Every table that `reproduce` can name. */
export const TABLES: readonly Table[] = [
  table3,
  table4,
  table5,
  table6,
  table7,
  table8,
  table9,
  ihsTable1,
  ihsTable2,
  controls,
  rankerTable,
  rankerAblation,
];

export function tableNamed(name: string): Table {
  return named("table", name, TABLES);
}
