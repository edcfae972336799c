/** Fits the weights that order the terms, on the development fields: `deno run -A tools/fit_terms.ts`. */
import { projectPath } from "../lib/base/paths.ts";
import { loadFields } from "./fields.ts";
import { trialsOf } from "./terms/trials.ts";
import { type Example, examplesOf, fit } from "./terms/weights.ts";

const examples: Example[][] = [];
const fields = (await loadFields()).filter(({ use }) => use === "development");
for (const { field, cleaner, survey } of await trialsOf(fields)) {
  examples.push(await examplesOf(field, cleaner, survey));
}
const text = `${JSON.stringify(fit(examples.flat()), null, 2)}\n`;
await Deno.writeTextFile(projectPath("lib/normalise/terms/weights.json"), text);
