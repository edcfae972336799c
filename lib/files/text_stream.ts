/** From bytes to lines of text. */
import { InputError, LexnormError, quote } from "../base/errors.ts";
import { refuseBinary } from "./binary.ts";
import type { ByteSource } from "./source.ts";

/** The most UTF-16 code units in a line of text, or in a row of a table. */
export const MAX_LINE_LENGTH = 1_000_000;

/** A line, and the line end after it. */
export interface Line {
  text: string;
  end: string;
  /** From 1. */
  number: number;
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  } catch {
    throw new LexnormError(`Unknown encoding ${quote(encoding)}. Try utf-8, windows-1252 or utf-16.`);
  }
}

/** Read in the wrong order, a byte-order mark is U+FFFE, and a Latin letter such as U+0065 is U+6500. */
function hasSwappedBytes(text: string): boolean {
  const start = text.slice(0, 100).split(""),
    swapped = start.filter((unit) => unit.charCodeAt(0) % 256 === 0);
  return text.startsWith("\ufffe") ||
    !text.startsWith("\ufeff") && swapped.length > Math.max(3, start.length * 0.7);
}

/** The lines of a source, some at a time. Joined again they are the whole text, with any byte-order mark. */
export async function* linesOf({ name, bytes }: ByteSource, encoding = "utf-8"): AsyncGenerator<Line[]> {
  const decoder = decoderFor(encoding);
  let pending = "", count = 0;
  const completedLines = (chunk?: Uint8Array): Line[] => {
    const notText = (): InputError =>
      new InputError(
        name,
        `this is not ${decoder.encoding.toUpperCase()} text; name its encoding with --encoding, ` +
          "such as windows-1252, utf-16le or utf-16be",
        count > 0 ? `after line ${count}` : undefined,
      );
    if (count === 0 && pending === "" && chunk) refuseBinary(name, chunk);
    try {
      pending += decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw notText();
    }
    // UTF-16 with no byte-order mark is valid UTF-8, with every other character a NUL.
    if (count === 0 && /\0.\0.\0/s.test(pending.slice(0, 100))) throw notText();
    if (count === 0 && decoder.encoding.startsWith("utf-16") && hasSwappedBytes(pending)) {
      const other = decoder.encoding === "utf-16le" ? "utf-16be" : "utf-16le";
      throw new InputError(name, `this UTF-16 text has the other order of bytes; give --encoding ${other}`);
    }
    // A last carriage return may be half of a Windows line end.
    const parts = pending.split(chunk ? /(\r\n|\n|\r(?!$))/ : /(\r\n|\n|\r)/), lines: Line[] = [];
    pending = chunk ? parts.pop()! : "";
    for (let i = 0; i < parts.length; i += 2) {
      if (parts[i] || parts[i + 1]) lines.push({ text: parts[i]!, end: parts[i + 1] ?? "", number: ++count });
    }
    const long = lines.find(({ text }) => text.length > MAX_LINE_LENGTH);
    if (long || pending.length > MAX_LINE_LENGTH + 1) {
      const reason = `this line is over the limit of ${MAX_LINE_LENGTH} characters`;
      throw new InputError(name, reason, long?.number ?? count + 1);
    }
    return lines;
  };
  for await (const chunk of bytes) yield completedLines(chunk);
  yield completedLines();
}

/** The first `least` lines or more, unless they are very long, and the stream again from its start. */
export async function peek(
  batches: AsyncGenerator<Line[]>,
  least: number,
): Promise<{ first: Line[]; all: AsyncGenerator<Line[]> }> {
  let first: Line[] = [], length = 0;
  while (first.length < least && length <= MAX_LINE_LENGTH) {
    const { value, done } = await batches.next();
    if (done) break;
    first = first.concat(value);
    for (const { text } of value) length += text.length;
  }
  async function* all(): AsyncGenerator<Line[]> {
    yield first;
    yield* batches;
  }
  return { first, all: all() };
}
