import { extname, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { checkOutput } from "../base/files.ts";
import { readWithProgress } from "../files/progress.ts";
import { type ColumnOptions, isWorkbookName } from "../files/text_column.ts";
import type { ByteSource } from "../files/text_stream.ts";
import type { Cleaner } from "./cleaner.ts";
import { type CleanerOptions, filesOf, loadCleaner } from "./load.ts";
import { type Destination, isDevice, spooledTo, type Write, writingTo } from "./outputs.ts";
import { Summariser, type Summary } from "./summary.ts";

export interface NormaliseFileOptions extends CleanerOptions, ColumnOptions {
  /** Where the cleaned file goes, in the input's format: a path, or a stream, which is left open. */
  out: Destination;
  /** A path for the list of changes, as JSON Lines. */
  edits?: string;
}

/**
 * Cleans a text, CSV, TSV, JSON Lines or xlsx file. A table gains a column, `NAME_normalised`, and is otherwise
 * unchanged. Bad input leaves no output, unless both the input and the output are streams.
 *
 * ```ts
 * const summary = await normaliseFile("reports.csv", { column: "narrative", out: "clean.csv" });
 * console.log(summary.commonestEdits);
 * ```
 */
export async function normaliseFile(
  input: string | ByteSource,
  options: NormaliseFileOptions,
): Promise<Summary> {
  const { out, edits, column, sheet, encoding, monitor } = options;
  await checkOutputs(typeof input === "string" ? { name: input, path: input } : input, options);
  let cleaner: Cleaner | undefined;

  const clean = async (write: Write, writeEdits: Write): Promise<Summary> => {
    const summariser = new Summariser();
    const reading = { column, sheet, encoding, monitor, suffix: "_normalised", task: "Cleaning" };
    for await (const batch of readWithProgress(input, reading)) {
      // Loaded once the file has opened, so that a wrong column is refused before a model is trained.
      cleaner ??= await loadCleaner(options);
      const cleaned = await cleaner.clean(batch.texts.map(({ text }) => text));
      for (const result of cleaned) summariser.add(result);
      await write(batch.write(cleaned.map(({ text }) => text)));
      if (edits === undefined) continue;
      const lines = cleaned.flatMap((result, i) =>
        result.edits.map((edit) =>
          `${
            JSON.stringify({
              row: batch.texts[i]!.row,
              ...edit,
              confidence: Number(edit.confidence.toFixed(4)),
            })
          }\n`
        )
      );
      await writeEdits(lines.join(""));
    }
    return summariser.summary();
  };
  const work = (write: Write): Promise<Summary> => writingTo(edits, (writeEdits) => clean(write, writeEdits));
  return await (typeof out !== "string" && typeof input === "string"
    ? spooledTo(out, work)
    : writingTo(out, work));
}

async function checkOutputs(
  { name: input, path: read }: Omit<ByteSource, "bytes">,
  options: NormaliseFileOptions,
): Promise<void> {
  const { edits } = options, out = typeof options.out === "string" ? options.out : undefined;
  if (
    isWorkbookName(input) && options.column !== undefined &&
    extname(out ?? "").toLowerCase() !== extname(input).toLowerCase()
  ) {
    throw new InputError(
      input,
      `the result is a workbook too; give --out a name that ends in ${extname(input)}`,
    );
  }
  if (out && isWorkbookName(out) && !isWorkbookName(input)) {
    throw new InputError(out, "the result keeps the input's format, which is not xlsx");
  }
  if (out && edits && resolve(out) === resolve(edits) && !isDevice(out)) {
    throw new InputError(out, "--out and --edits need a file each");
  }
  for (const path of [out, edits]) {
    if (path !== undefined && !isDevice(path)) {
      await checkOutput(
        path,
        [read, ...filesOf(options)].filter((file) => file && !isDevice(file)),
      );
    }
  }
}
