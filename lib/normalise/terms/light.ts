/** Terms as the package `lexnorm-clean` finds them on Node and Deno: by path, and with no training or tensors. */
import type { FileContent } from "../../files/source.ts";
import { sourcesOnDisk } from "../files.ts";
import { loadCleaner } from "../light.ts";
import { type FindTermsOptions, termsOfSources } from "./find.ts";
import type { Term } from "./term.ts";

/** What is worth a person's answer in one file or several, in the order that makes reviewing pay most. */
export async function findTerms(
  input: string | FileContent | readonly (string | FileContent)[],
  options: FindTermsOptions = {},
): Promise<Term[]> {
  return await termsOfSources(sourcesOnDisk(input), options, () => loadCleaner(options));
}
