/** Streams the entries of a vector file: word2vec's text or binary, GloVe's or fastText's `.vec`, gzipped or not. */
import { Buffer } from "node:buffer";
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError, quote } from "../../base/errors.ts";
import { fileError, MEGABYTE, splitLines } from "../../base/files.ts";
import { type Monitor, tick } from "../../base/monitor.ts";

const MAX_WIDTH = 8192;
/** The longest line or entry. The format is told from this much of the file's beginning. */
const MAX_ENTRY_BYTES = MEGABYTE;
const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?`,
  IS_NUMBER = new RegExp(`^${NUMBER}$`);
const HEADER = /^(?:\xef\xbb\xbf)?\s*(\d+)[ \t]+(\d+)[ \t]*(?:\r\n|\n|\r|$)/;

/** Files that people take for vector files, by their first bytes. */
const MISTAKES: [RegExp, string][] = [
  [/^PK\cC\cD/, "this is a zip archive; unpack it, and give the vector file inside"],
  [/^\xba\cV\x4f\x2f/, "this is a whole fastText model; give the .vec file that goes with it"],
  [/^\x80[\cB-\cE]/, "this is a Python pickle; write the vectors with gensim's save_word2vec_format"],
  [/^(\xff\xfe|\xfe\xff)/, "this is not UTF-8 text; save it as UTF-8"],
];

/** Is given each word in turn. Reading the numbers is slow, so it asks for them only if it wants them. */
export type Visitor = (word: string, vector: () => Float32Array) => void;

interface Parser {
  /** Takes the file's next bytes, or with none, its end. */
  read(bytes?: Buffer): void;
  entries: number;
}

const fieldsOf = (line: string): string[] => line.split(/[ \t]+/).filter(Boolean);

class TextParser implements Parser {
  entries = 0;
  #line = 0;
  #rest = "";
  #pattern?: RegExp;
  readonly #decoder = new TextDecoder();

  /** `width` is the header's. With no header, the first line sets it. */
  constructor(private readonly path: string, private readonly visit: Visitor, private width?: number) {}

  get place(): string {
    return `line ${this.#line}`;
  }

  read(bytes?: Buffer): void {
    const text = this.#rest + this.#decoder.decode(bytes, { stream: bytes !== undefined });
    // A carriage return at the end may be half of a line end.
    const held = bytes && text.endsWith("\r") ? "\r" : "",
      lines = splitLines(held ? text.slice(0, -1) : text);
    this.#rest = bytes ? lines.pop() + held : "";
    for (const line of lines) {
      this.#line++;
      if (/[^ \t]/.test(line)) this.#readLine(line);
    }
    if (this.#rest.length > MAX_ENTRY_BYTES) {
      throw new InputError(this.path, "this line is over the limit of 1 MB", this.#line + 1);
    }
  }

  #readLine(line: string): void {
    if (!this.#pattern) {
      const isHeader = this.width !== undefined;
      this.width = checkWidth(this.path, this.width ?? fieldsOf(line).length - 1, this.place);
      this.#pattern = new RegExp(`^[ \\t]*([^ \\t]+)(?:[ \\t]+${NUMBER}){${this.width}}[ \\t]*$`);
      if (isHeader) return;
    }
    const word = this.#pattern.exec(line)?.[1] ?? this.#wordWithSpaces(fieldsOf(line));
    this.entries++;
    this.visit(
      word,
      () => finite(this.path, new Float32Array(fieldsOf(line).slice(-this.width!).map(Number)), this.place),
    );
  }

  /** Some of GloVe's words have spaces. Any other line that gets here is broken. */
  #wordWithSpaces(fields: string[]): string {
    const width = this.width!, start = Math.max(1, fields.length - width);
    const bad = fields.slice(start).find((field) => !IS_NUMBER.test(field));
    if (bad !== undefined) {
      const hint = /\d,\d/.test(bad) ? "; write decimals with a point, and put spaces between numbers" : "";
      throw new InputError(this.path, `${quote(bad)} is not a number${hint}`, this.place);
    }
    if (start > 1 && !IS_NUMBER.test(fields[start - 1]!)) return fields.slice(0, start).join(" ");
    throw new InputError(
      this.path,
      `expected a word and ${width} numbers, not ${fields.length - 1}`,
      this.place,
    );
  }
}

/** After the header, each entry is a word, a space, and its numbers as little-endian floats of four bytes. */
class BinaryParser implements Parser {
  entries = 0;
  #rest: Buffer = Buffer.alloc(0);

  constructor(
    private readonly path: string,
    private readonly visit: Visitor,
    private readonly width: number,
    private skip: number,
  ) {}

  get place(): string {
    return `entry ${this.entries + 1}`;
  }

  read(bytes?: Buffer): void {
    const all = bytes ? Buffer.concat([this.#rest, bytes]) : this.#rest, size = 4 * this.width;
    let at = this.skip;
    for (let space; (space = all.indexOf(" ", at)) >= 0 && space + size < all.length; at = space + size + 1) {
      const start = space + 1,
        numbers = () => new Float32Array(this.width).map((_, j) => all.readFloatLE(start + 4 * j));
      this.visit(
        all.toString("utf8", at, space).replace(/^[\r\n]+/, ""),
        () => finite(this.path, numbers(), this.place),
      );
      this.entries++;
    }
    [this.#rest, this.skip] = [all.subarray(at), 0];
    if (bytes ? this.#rest.length > MAX_ENTRY_BYTES : this.#rest.toString().trim() !== "") {
      throw new InputError(this.path, "this binary entry is damaged or cut short", this.place);
    }
  }
}

function checkWidth(path: string, width: number, place: string): number {
  if (width >= 1 && width <= MAX_WIDTH) return width;
  throw new InputError(
    path,
    `expected a word and from 1 to ${MAX_WIDTH} numbers with spaces between, not ${width}`,
    place,
  );
}

function finite(path: string, vector: Float32Array, place: string): Float32Array {
  if (vector.every(Number.isFinite)) return vector;
  throw new InputError(path, "this vector has a number that is not finite", place);
}

/** What follows a header is binary if it doesn't start with a good line, and has bytes that no text has. */
function isBinary(body: string, width: number): boolean {
  const numbers = fieldsOf(splitLines(body.trimStart())[0]!).slice(1);
  if (numbers.length === width && numbers.every((field) => IS_NUMBER.test(field))) return false;
  const text = new TextDecoder().decode(Buffer.from(body, "latin1"), { stream: true });
  return /(?![\t\r\n])[\p{Cc}\ufffd]/u.test(text.slice(0, 1000 + 4 * width));
}

/** Chooses the parser from the file's beginning. `promised` is the header's count of words. */
function parserFor(path: string, head: Buffer, visit: Visitor): { parser: Parser; promised?: number } {
  const text = head.toString("latin1"), mistake = MISTAKES.find(([pattern]) => pattern.test(text));
  if (mistake) throw new InputError(path, mistake[1]);
  const [header, count, given] = HEADER.exec(text) ?? [];
  if (!header) return { parser: new TextParser(path, visit) };
  const width = checkWidth(path, Number(given), "line 1");
  const parser = isBinary(text.slice(header.length), width)
    ? new BinaryParser(path, visit, width, header.length)
    : new TextParser(path, visit, width);
  return { parser, promised: Number(count) };
}

/** The file's bytes, unzipped, in pieces of a megabyte or so. */
async function* piecesOf(path: string, monitor: Monitor): AsyncGenerator<Buffer> {
  using file = await Deno.open(path);
  const magic = Buffer.alloc(2), { size: total } = await file.stat();
  await file.read(magic);
  const source = createReadStream(path, { highWaterMark: MAX_ENTRY_BYTES });
  const isZipped = magic.toString("hex") === "1f8b";
  let waiting: Buffer[] = [], size = 0;
  for await (const chunk of isZipped ? pipeline(source, createGunzip(), () => {}) : source) {
    waiting.push(chunk);
    if ((size += chunk.length) < MAX_ENTRY_BYTES) continue;
    yield Buffer.concat(waiting);
    [waiting, size] = [[], 0];
    await tick(monitor, { task: "Reading vectors", done: source.bytesRead, total, unit: "bytes" });
  }
  yield Buffer.concat(waiting);
}

/** Visits every entry in the file's order, and gives their number. A broken one is refused by its line. */
export async function scanVectorFile(path: string, visit: Visitor, monitor: Monitor = {}): Promise<number> {
  let chosen: ReturnType<typeof parserFor> | undefined;
  try {
    for await (const piece of piecesOf(path, monitor)) {
      (chosen ??= parserFor(path, piece, visit)).parser.read(piece);
    }
  } catch (error) {
    const isZlib = error instanceof Error && "code" in error && String(error.code).startsWith("Z_");
    throw isZlib ? new InputError(path, "this gzip file is damaged or cut short") : fileError(path, error);
  }
  const { parser, promised } = chosen!;
  parser.read();
  if (parser.entries === 0) throw new InputError(path, "there are no vectors in it");
  if (promised === undefined || promised === parser.entries) return parser.entries;
  throw new InputError(
    path,
    `the header promises ${promised} words, but ${parser.entries} follow; if that is meant, correct the header`,
    1,
  );
}
