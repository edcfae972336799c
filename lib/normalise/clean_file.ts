/** The loop that cleans files: learn from their first texts, then read some, clean them and write them. */
import { LexnormError } from "../base/errors.ts";
import { columnsOf } from "../files/batch.ts";
import type { ByteSource } from "../files/source.ts";
import { formatOfName } from "../files/text_column.ts";
import type { Cleaner } from "./cleaner.ts";
import { learnFrom } from "./learning.ts";
import type { FileCleaningOptions } from "./options.ts";
import type { Write } from "./streams.ts";
import { Summariser, type Summary } from "./summary.ts";
import type { TextEdit } from "./text_edit.ts";

/** Runs `fill` with a way to write the result of the file that has this place among the inputs. */
export type Output = (file: number, fill: (write: Write) => Promise<void>) => Promise<void>;

interface Means {
  load(): Promise<Cleaner>;
  output: Output;
  writeEdits: Write;
}

/** Writes each file again with its texts cleaned and, if `edits` is set, lists the changes. */
export async function cleanFiles(
  sources: readonly ByteSource[],
  options: FileCleaningOptions,
  { load, output, writeEdits }: Means,
): Promise<Summary> {
  const { column, sheet, encoding, monitor, inColumn, learn } = options;
  const reading = {
    column,
    sheet,
    encoding,
    monitor,
    inColumn,
    learn,
    suffix: "_normalised",
    task: "Cleaning",
  };
  const { cleaner, files } = await learnFrom(sources, reading, load);
  const summariser = new Summariser(), namesColumn = columnsOf(column).length > 1;
  for (const [f, batches] of files.entries()) {
    const file = sources.length > 1 ? sources[f]!.name : undefined;
    await output(f, async (write) => {
      for await (const batch of batches) {
        const cleaned = await cleaner.clean(batch.texts.map(({ text }) => text));
        for (const result of cleaned) summariser.add(result);
        await write(batch.write(cleaned.map(({ text }) => text)));
        if (options.edits === undefined) continue;
        const lines = batch.texts.flatMap(({ row, column }, i) =>
          cleaned[i]!.edits.map((edit) =>
            lineOf({ file, row, column: namesColumn ? column : undefined }, edit)
          )
        );
        await writeEdits(lines.join(""));
      }
    });
  }
  const advice = cleaner.advice();
  return { ...summariser.summary(), ...advice && { advice } };
}

function lineOf(place: { file?: string; row: number; column?: string }, edit: TextEdit): string {
  return `${JSON.stringify({ ...place, ...edit, confidence: Number(edit.confidence.toFixed(4)) })}\n`;
}

/** Refuses several files for one stream, unless they are lines of text, which can follow each other. */
export function checkOneStream(sources: readonly ByteSource[], { column }: FileCleaningOptions): void {
  if (sources.length === 1) return;
  const isLines = ({ name }: ByteSource): boolean =>
    formatOfName(name) === (columnsOf(column).length > 0 ? "json-lines" : undefined);
  if (sources.every(isLines)) return;
  throw new LexnormError("Several tables can't go to one stream. Give --out a folder.");
}

/** The results one after another. Each starts on a new line, and only the first keeps a byte-order mark. */
export function intoOneStream(write: Write): Output {
  let last = "";
  return (_, fill) => {
    let isStart = last !== "";
    return fill(async (part) => {
      if (typeof part !== "string" || part === "") return await write(part);
      await write(isStart ? (/[\r\n]/.test(last) ? "" : "\n") + part.replace(/^\ufeff/, "") : part);
      [isStart, last] = [false, part.at(-1)!];
    });
  };
}
