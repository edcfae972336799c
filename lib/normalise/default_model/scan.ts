/**
 * Cuts a line into pieces: words, numbers, codes and single marks. Terse records run these together, as in
 * `20YOM,L/H.DX`, so the pieces are finer than tokens, and each knows whether it touches the one before.
 */

/** How a piece is written. */
export const Capitals = { none: 0, first: 1, all: 2, inside: 3 } as const;

export interface Piece<Word> {
  word: Word;
  start: number;
  end: number;
  /** Whether no space lies between it and the piece before. */
  isGlued: boolean;
}

/** What every number is read as. */
export const NUMBER = "0";
/** What every code, such as `cv12a`, is read as. */
export const CODE = "_";

const SPACE = 0, MARK = 1, LETTER = 2, DIGIT = 3, MIXED = 4;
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

/** The pieces of a line. `wordAt` is given each one's stretch of the line, or all of {@link NUMBER} or {@link CODE}. */
export function scan<Word>(
  line: string,
  wordAt: (text: string, start: number, end: number) => Word,
): Piece<Word>[] {
  const pieces: Piece<Word>[] = [];
  let done = -1;
  const add = (start: number, end: number, kind: number): void => {
    const stands = kind === DIGIT ? NUMBER : kind === MIXED || end - start > LONGEST ? CODE : undefined;
    pieces.push({
      word: stands ? wordAt(stands, 0, 1) : wordAt(line, start, end),
      start,
      end,
      isGlued: start === done,
    });
    done = end;
  };

  for (let start = 0; start < line.length; start = Math.max(start + 1, done)) {
    const kind = kindAt(line, start);
    if (kind === MARK) add(start, start + 1, MARK);
    if (kind < LETTER) continue;
    const middle = endOfRun(line, start, kind), second = kindAt(line, middle);
    if (second < LETTER) {
      add(start, middle, kind);
      continue;
    }
    let end = endOfRun(line, middle, second);
    if (kindAt(line, end) >= LETTER) {
      while (kindAt(line, end) >= LETTER) end++;
      add(start, end, MIXED);
    } else if (kind === DIGIT && ORDINAL.test(line.slice(middle, end))) {
      add(start, end, DIGIT);
    } else {
      add(start, middle, kind);
      add(middle, end, second);
    }
  }
  return pieces;
}

/** One of {@link Capitals}. A lone capital counts as a first one. */
export function capitalsOf(line: string, { start, end }: Piece<unknown>): number {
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
