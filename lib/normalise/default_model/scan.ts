/**
 * Cuts a line into pieces: words, numbers, codes and single marks. Terse records run these together, as in
 * `20YOM,L/H.DX`, so the pieces are finer than tokens.
 */

/** How a piece is written. */
export const Capitals = { none: 0, first: 1, all: 2, inside: 3 } as const;

/** A line's pieces, as lists side by side. */
export interface Pieces<Word> {
  words: Word[];
  starts: number[];
  ends: number[];
}

/** What every number is read as. */
export const NUMBER = "0";
/** What every code, such as `cv12a`, is read as. */
export const CODE = "_";

const SPACE = 0, MARK = 1, LETTER = 2, DIGIT = 3;
const ASCII = Uint8Array.from({ length: 128 }, (_, code) => kindOf(String.fromCharCode(code)));
const ORDINAL = /^(st|nd|rd|th)$/i;
/** Longer runs of letters are no words. */
const LONGEST = 40;

function kindOf(character: string): number {
  return /\s/.test(character)
    ? SPACE
    : /\d/.test(character)
    ? DIGIT
    : 1 + +/[\p{L}\p{M}\p{Cf}_]/u.test(character);
}

function kindAt(line: string, i: number): number {
  if (i >= line.length) return SPACE;
  const code = line.charCodeAt(i);
  return code < 128 ? ASCII[code]! : kindOf(line[i]!);
}

/** Where a run of letters or of digits ends. It goes on over the apostrophe in `it's` and the marks in `1,200.5`. */
function endOfRun(line: string, start: number, kind: number): number {
  for (let i = start + 1;; i++) {
    const next = kindAt(line, i);
    if (next === kind) continue;
    const joins = next === MARK && kindAt(line, i + 1) === kind &&
      (kind === LETTER ? "'’" : ".,:/").includes(line[i]!);
    if (!joins) return i;
  }
}

/** Up to this many letters are packed, at five bits each, into two numbers. */
const PACKED = 12;
const SLOT_BITS = 15;

export class Scanner<Word> {
  // Most pieces are short, common words. Each is found here by its packed letters, without being cut out of its line.
  readonly #keys = new Int32Array(2 << SLOT_BITS);
  readonly #found = new Array<Word>(1 << SLOT_BITS);
  readonly #marks = new Array<Word>(128);
  readonly #number: Word;
  readonly #code: Word;
  readonly #pieces: Pieces<Word> = { words: [], starts: [], ends: [] };
  #count = 0;

  /** `wordOf` is given a piece as it is written, or {@link NUMBER} or {@link CODE}, and must ignore capitals. */
  constructor(private readonly wordOf: (written: string) => Word) {
    this.#number = wordOf(NUMBER);
    this.#code = wordOf(CODE);
  }

  scan(line: string): Pieces<Word> {
    this.#count = 0;
    for (let start = 0; start < line.length;) {
      const code = line.charCodeAt(start), kind = code < 128 ? ASCII[code]! : kindOf(line[start]!);
      if (kind === SPACE) start++;
      else if (kind !== MARK) start = this.#addPlainWord(line, start) || this.#addRuns(line, start, kind);
      else {this.#add(
          code < 128 ? this.#marks[code] ??= this.wordOf(line[start]!) : this.wordOf(line[start]!),
          start,
          ++start,
        );}
    }
    const { words, starts, ends } = this.#pieces, count = this.#count;
    return { words: words.slice(0, count), starts: starts.slice(0, count), ends: ends.slice(0, count) };
  }

  #add(word: Word, start: number, end: number): number {
    const { words, starts, ends } = this.#pieces, at = this.#count++;
    words[at] = word;
    starts[at] = start;
    return ends[at] = end;
  }

  /** Adds a short word of the letters a to z and gives its end, or 0 if something else starts there. */
  #addPlainWord(line: string, start: number): number {
    let end = start, low = 0, high = 0, code = 32;
    for (; end < line.length; end++) {
      const letter = ((code = line.charCodeAt(end)) | 32) - 96;
      if (letter < 1 || letter > 26) break;
      high = (high << 5 | low >> 25) & 0x3fffffff;
      low = (low << 5 | letter) & 0x3fffffff;
    }
    const goesOn = end < line.length && (code >= 128 || code === 39 || ASCII[code]! > MARK);
    if (goesOn || end - start > PACKED) return 0;
    const slot = Math.imul(low ^ Math.imul(high, 0x85ebca6b), 0x9e3779b1) >>> 32 - SLOT_BITS,
      keys = this.#keys;
    if (keys[2 * slot] !== low || keys[2 * slot + 1] !== high) {
      this.#found[slot] = this.wordOf(line.slice(start, end));
      keys[2 * slot] = low;
      keys[2 * slot + 1] = high;
    }
    return this.#add(this.#found[slot]!, start, end);
  }

  /** Adds a run of letters or of digits, or one of each, or a code, and gives its end. */
  #addRuns(line: string, start: number, kind: number): number {
    const middle = endOfRun(line, start, kind), second = kindAt(line, middle);
    if (second < LETTER) return this.#addRun(line, start, middle, kind);
    let end = endOfRun(line, middle, second);
    if (kindAt(line, end) >= LETTER) {
      while (kindAt(line, end) >= LETTER) end++;
      return this.#add(this.#code, start, end);
    }
    if (kind === DIGIT && ORDINAL.test(line.slice(middle, end))) return this.#add(this.#number, start, end);
    return this.#addRun(line, this.#addRun(line, start, middle, kind), end, second);
  }

  #addRun(line: string, start: number, end: number, kind: number): number {
    const word = kind === DIGIT
      ? this.#number
      : end - start > LONGEST
      ? this.#code
      : this.wordOf(line.slice(start, end));
    return this.#add(word, start, end);
  }
}

/** One of {@link Capitals}. A lone capital counts as a first one. */
export function capitalsOf(line: string, start: number, end: number): number {
  let capitals = 0, small = 0;
  for (let i = start; i < end && line[i] !== "'" && line[i] !== "’"; i++) {
    const code = line.charCodeAt(i);
    if (code >= 65 && code <= 90) capitals++;
    else if (code >= 97) small++;
  }
  if (capitals === 0) return Capitals.none;
  if (capitals === 1 && line.charCodeAt(start) <= 90) return Capitals.first;
  return small === 0 || small === 1 && line[end - 1] === "s" ? Capitals.all : Capitals.inside;
}
