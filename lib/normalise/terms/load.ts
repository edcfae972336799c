/** Terms as the whole package finds them: by path, and with any model. */
import type { FileContent } from "../../files/source.ts";
import { sourcesOnDisk } from "../files.ts";
import { loadCleaner } from "../load.ts";
import { type FindTermsOptions, termsOfSources } from "./find.ts";
import type { Term } from "./term.ts";

/**
 * What is worth a person's answer in one file or several, in the order that makes reviewing pay most. What the
 * dictionary answers is left out.
 *
 * ```ts
 * const terms = await findTerms("reports.csv", { column: "narrative" });
 * console.log(terms.slice(0, 5).map(({ from, to, count }) => `${from} ${to} ${count}`));
 * ```
 */
export async function findTerms(
  input: string | FileContent | readonly (string | FileContent)[],
  options: FindTermsOptions = {},
): Promise<Term[]> {
  return await termsOfSources(sourcesOnDisk(input), options, () => loadCleaner(options));
}
