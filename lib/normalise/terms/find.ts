/** The terms of files that come as bytes. This runs anywhere. */
import { LexnormError, quote } from "../../base/errors.ts";
import { tick } from "../../base/monitor.ts";
import type { ColumnOptions } from "../../files/batch.ts";
import { type ByteSource, type FileContent, listOf, sourceOf } from "../../files/source.ts";
import type { Cleaner } from "../cleaner.ts";
import { loadCleaner } from "../in_memory.ts";
import { learnFrom } from "../learning.ts";
import type { CleaningOptions } from "../options.ts";
import type { Term } from "./term.ts";
import { termsOfGroups } from "./terms_of.ts";

/** How the files would be cleaned, and where their texts are. */
export interface FindTermsOptions extends CleaningOptions, ColumnOptions {
  /** Whether the model learns from the texts first. By default it does from files, as it does to clean them. */
  learn?: boolean;
}

/** Streams the sources, with the cleaner that `load` gives. */
export async function termsOfSources(
  sources: readonly ByteSource[],
  { column, sheet, encoding, monitor, learn }: FindTermsOptions,
  load: () => Promise<Cleaner>,
): Promise<Term[]> {
  const reading = { column, sheet, encoding, monitor, learn, task: "Finding terms" };
  const { cleaner, files } = await learnFrom(sources, reading, load);
  async function* groups(): AsyncGenerator<string[]> {
    for (const batches of files) {
      for await (const { texts } of batches) yield texts.map(({ text }) => text);
    }
  }
  // The reader reports the progress, so this only listens for a stop.
  const quiet = { signal: monitor?.signal };
  return await termsOfGroups(
    groups(),
    cleaner,
    (done) => tick(quiet, { task: "", done, total: Infinity, unit: "" }),
  );
}

/** What is worth a person's answer in one file or several, in the order that makes reviewing pay most. */
export async function findTerms(
  input: string | FileContent | readonly (string | FileContent)[],
  options: FindTermsOptions = {},
): Promise<Term[]> {
  const sources = listOf(input).map((file) => {
    if (typeof file !== "string") return sourceOf(file, "the input");
    throw new LexnormError(
      `There is no file system here to find ${
        quote(file)
      } in. Give the file's content, as a Uint8Array or a File.`,
    );
  });
  return await termsOfSources(sources, options, () => loadCleaner(options));
}
