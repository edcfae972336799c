/** Reading and writing files of word vectors. */
import { Buffer } from "node:buffer";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { chunks } from "../../base/collections.ts";
import { InputError } from "../../base/errors.ts";
import { produceAtomically } from "../../base/files.ts";
import { type Monitor, tick } from "../../base/monitor.ts";
import { fold, type LetterCase } from "../../data/convention.ts";
import { type PackedRows, packRows } from "./packed_rows.ts";
import { scanVectorFile } from "./scan_file.ts";
import { VectorTable } from "./table.ts";

const MAX_KEPT_NUMBERS = 1e9;

/** How a file of vectors is read. */
export interface ReadVectorsOptions {
  /** How many words to keep from the start of the file, where the commonest are. By default, all. */
  first?: number;
  /** Words to keep wherever they are. */
  wanted?: Iterable<string>;
  /** Under `lower`, words are lower-cased, and `belt` is preferred to `Belt`. By default, `cased`. */
  case?: LetterCase;
  /** Is told of progress, and may stop the reading. */
  monitor?: Monitor;
}

/**
 * Reads word2vec's text or binary format, GloVe's, or a `.vec`, gzipped or not. Only what is kept takes memory.
 *
 * ```ts
 * await Deno.writeTextFile("glove.txt", "belt 1 0\nchain 0.9 0.1\nknee 0 1\n");
 * console.assert((await readVectors("glove.txt")).neighbours("belt", 1)[0]?.word === "chain");
 * ```
 */
export async function readVectors(path: string, options: ReadVectorsOptions = {}): Promise<VectorTable> {
  const { first = Infinity, case: letterCase = "cased" } = options, wanted = new Set(options.wanted);
  const kept = new Map<string, PackedRows & { isExact: boolean }>();
  let seen = 0;
  await scanVectorFile(path, (written, vectorOf) => {
    const word = fold(written, letterCase), isExact = word === written, earlier = kept.get(word);
    const isNeeded = seen++ < first || wanted.has(word);
    if (earlier ? earlier.isExact || !isExact : !isNeeded) return;
    const vector = vectorOf();
    kept.set(word, { ...packRows(1, vector.length, () => vector), isExact });
    if (kept.size * vector.length > MAX_KEPT_NUMBERS) {
      throw new InputError(
        path,
        "keeping so many words would pass the limit of a billion numbers; keep fewer",
      );
    }
  }, options.monitor);

  const rows = [...kept.values()], width = rows[0]?.width ?? 0, codes = new Int8Array(rows.length * width);
  rows.forEach((row, i) => codes.set(row.codes, i * width));
  const steps = Float32Array.from(rows, (row) => row.steps[0]!);
  return new VectorTable({ words: [...kept.keys()], rows: { width, codes, steps } });
}

/**
 * Writes word2vec's format, which gensim's `load_word2vec_format` opens: binary if the name has `.bin`, and gzipped
 * if it ends with `.gz`. White space in a word becomes an underscore.
 */
export function writeVectors(path: string, table: VectorTable, monitor: Monitor = {}): Promise<void> {
  const isBinary = /\.bin(\.gz)?$/i.test(path), total = table.words.length;
  const entryOf = (word: string): Buffer[] => {
    const vector = table.vectorOf(word);
    const numbers = isBinary
      ? Buffer.from(vector.buffer)
      : Buffer.from(Array.from(vector, (value) => value.toPrecision(4)).join(" "));
    return [Buffer.from(`${word.replace(/\s/g, "_")} `), numbers, Buffer.from("\n")];
  };
  async function* content(): AsyncGenerator<Buffer> {
    yield Buffer.from(`${total} ${table.width}\n`);
    let done = 0;
    for (const words of chunks(table.words, 500)) {
      yield Buffer.concat(words.flatMap(entryOf));
      await tick(monitor, { task: "Writing vectors", done: done += words.length, total, unit: "words" });
    }
  }
  return produceAtomically(
    path,
    (partial) =>
      /\.gz$/i.test(path)
        ? pipeline(content, createGzip(), createWriteStream(partial))
        : pipeline(content, createWriteStream(partial)),
  );
}
