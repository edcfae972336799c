/** The loop that cleans a file: read some texts, clean them, write them. */
import type { ByteSource } from "../files/source.ts";
import { readTexts } from "../files/text_column.ts";
import type { Cleaner } from "./cleaner.ts";
import type { FileCleaningOptions } from "./options.ts";
import type { Write } from "./streams.ts";
import { Summariser, type Summary } from "./summary.ts";
import type { TextEdit } from "./text_edit.ts";

interface Means {
  load(): Promise<Cleaner>;
  write: Write;
  writeEdits: Write;
}

/** Writes a file again with its texts cleaned and, if `edits` is set, lists the changes. */
export async function cleanFile(
  source: ByteSource,
  { column, sheet, encoding, monitor, edits }: FileCleaningOptions,
  { load, write, writeEdits }: Means,
): Promise<Summary> {
  const reading = { column, sheet, encoding, monitor, suffix: "_normalised", task: "Cleaning" };
  const summariser = new Summariser();
  let cleaner: Cleaner | undefined;
  for await (const batch of readTexts(source, reading)) {
    // Loaded once the file has opened, so that a wrong column is refused before a model is trained.
    cleaner ??= await load();
    const cleaned = await cleaner.clean(batch.texts.map(({ text }) => text));
    for (const result of cleaned) summariser.add(result);
    await write(batch.write(cleaned.map(({ text }) => text)));
    if (edits === undefined) continue;
    await writeEdits(
      batch.texts.flatMap(({ row }, i) => cleaned[i]!.edits.map((edit) => lineOf(row, edit))).join(""),
    );
  }
  return summariser.summary();
}

function lineOf(row: number, edit: TextEdit): string {
  return `${JSON.stringify({ row, ...edit, confidence: Number(edit.confidence.toFixed(4)) })}\n`;
}
