/** Reading files twice: first the texts that a cleaner learns from, and then all of them, to be cleaned. */
import { MEGABYTE } from "../base/bytes.ts";
import { LexnormError } from "../base/errors.ts";
import { tick } from "../base/monitor.ts";
import type { TextBatch } from "../files/batch.ts";
import type { ByteSource } from "../files/source.ts";
import {
  isWorkbookName,
  type MeasuredBatch,
  measuredBatches,
  readTexts,
  type ReadTextsOptions,
  reported,
} from "../files/text_column.ts";
import { type Cleaner, LEARNED_CHARACTERS } from "./cleaner.ts";

/** Of a stream, which can be read only once, no more than this is held back while its texts are learned from. */
const MAX_HELD_BYTES = 100 * MEGABYTE;

/** Something that is read ahead, and then from its start. */
interface Twice<T> {
  ahead: AsyncIterable<T>;
  all: AsyncIterable<T>;
}

/** Holds what is read ahead of a stream, and lets go of each item as it is given again. */
function heldBack<T>(items: AsyncIterable<T> | Iterable<T>): Twice<T> {
  const rest = (async function* (): AsyncGenerator<T> {
    yield* items;
  })();
  const held: T[] = [];
  async function* ahead(): AsyncGenerator<T> {
    for (let next = await rest.next(); !next.done; next = await rest.next()) {
      held.push(next.value);
      yield next.value;
    }
  }
  async function* all(): AsyncGenerator<T> {
    try {
      for (held.reverse(); held.length > 0;) yield held.pop()!;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }
  return { ahead: ahead(), all: all() };
}

/** A stream may fill one buffer again and again. */
async function* copied(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const piece of pieces) yield new Uint8Array(piece);
}

/** A file is opened again, so nothing of it is held. A stream's bytes are. */
function readTwice(source: ByteSource, options: ReadTextsOptions): Twice<TextBatch> {
  const { ahead, all } = source.again
    ? { ahead: source.bytes, all: source.again() }
    : heldBack(copied(source.bytes));
  const limit = source.again ? Infinity : MAX_HELD_BYTES;
  async function* first(): AsyncGenerator<MeasuredBatch> {
    const quietly = { ...options, monitor: { signal: options.monitor?.signal } };
    for await (const batch of measuredBatches({ ...source, bytes: ahead }, quietly)) {
      yield batch;
      if (batch.done > limit) return;
    }
  }
  return {
    ahead: first(),
    all: readTexts({ ...source, bytes: all }, options),
  };
}

/** A workbook is in memory as a whole, and slow to open, so one that is alone is opened once. So is a pipe that flows. */
function readOnce(source: ByteSource, options: ReadTextsOptions): Twice<TextBatch> {
  const { ahead, all } = heldBack(measuredBatches(source, options));
  return { ahead, all: reported(all, source, options) };
}

/** Whether a source is a file, and so is learned from, and not piped text, which flows. */
export function isWholeFile({ name, size }: ByteSource): boolean {
  return size !== undefined || isWorkbookName(name);
}

/** Refuses an option that asks a model to learn, if it can't. */
export function checkCanLearn({ model }: Cleaner, option = "--learn"): void {
  if (model.learn) return;
  throw new LexnormError(
    `This model can't learn from unlabelled text; only the default one can. Leave out ${option}.`,
  );
}

/**
 * Loads a cleaner, and has it learn from the first texts of the sources, in their order. Gives it with each source's
 * batches, from the start. The cleaner is loaded only once a file has opened, so that a wrong column is refused before
 * a model is trained.
 */
export async function learnFrom(
  sources: readonly ByteSource[],
  { learn, ...options }: ReadTextsOptions & { learn?: boolean },
  load: () => Promise<Cleaner>,
): Promise<{ cleaner: Cleaner; files: AsyncIterable<TextBatch>[] }> {
  const texts: string[] = [], files: AsyncIterable<TextBatch>[] = [];
  let cleaner: Cleaner | undefined, characters = 0;
  const report = (done: number, total: number): Promise<void> =>
    tick(options.monitor ?? {}, { task: "Learning", done, total, unit: "characters" });
  const workbooks = sources.filter(({ name }) => isWorkbookName(name));
  if (workbooks.length === sources.length && options.encoding !== undefined) {
    await options.monitor?.notice?.("warning: --encoding does nothing for a workbook.");
  }
  for (const source of sources) {
    // Among files of several formats, a sheet's name is meant for the workbooks.
    const own = workbooks.length === 0 || workbooks.includes(source)
      ? options
      : { ...options, sheet: undefined };
    const isLearned = learn ?? isWholeFile(source);
    const isOnce = sources.length === 1 && (isWorkbookName(source.name) || !isLearned && !source.again);
    const { ahead, all } = (isOnce ? readOnce : readTwice)(source, own);
    files.push(all);
    // Even a file that is not learned from is opened now, so that a fault in its header is found before any cleaning.
    for await (const batch of ahead) {
      cleaner ??= await load();
      if (!isLearned || !cleaner.model.learn || characters > LEARNED_CHARACTERS) break;
      // Copied, since a cell's text is a slice that would keep its whole row in memory.
      for (const text of structuredClone(batch.texts.map(({ text }) => text))) {
        texts.push(text);
        characters += text.length + 1;
      }
      await report(Math.min(characters, LEARNED_CHARACTERS), Infinity);
    }
  }
  cleaner ??= await load();
  if (learn) checkCanLearn(cleaner);
  if (texts.length === 0) return { cleaner, files };
  cleaner = await cleaner.learn(texts);
  await report(Math.min(characters, LEARNED_CHARACTERS), Math.min(characters, LEARNED_CHARACTERS));
  return { cleaner, files };
}
