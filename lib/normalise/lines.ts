/** Cuts texts into lines, and has a model that works on tokens read them. */
import { isEnglish, isOtherSpelling } from "../spelling/english.ts";
import type { Normaliser } from "../systems/normaliser.ts";
import { styledForms, type Token, tokenise, type TokenStyle } from "../text/tokenise.ts";
import type { Screen } from "./guards/screen.ts";
import type { Proposal, Span } from "./text_edit.ts";

/** A line of a text, and where it starts there. */
export interface Line {
  text: string;
  offset: number;
}

/** What a model makes of one line. */
export interface LineReading {
  /** In order, and not overlapping. */
  edits: Proposal[];
  /** The words that are not English. */
  unknown: Span[];
}

/** A model reads a longer line in pieces of at most this many tokens. */
const WINDOW = 400;

/** The lines that are not empty. */
export function linesOf(text: string): Line[] {
  if (!/[\n\r\u2028\u2029]/.test(text)) return text ? [{ text, offset: 0 }] : [];
  return Array.from(text.matchAll(/.+/g), ({ 0: line, index }) => ({ text: line, offset: index }));
}

/** Gives all the lines to the model at once, and returns what looks up the reading of each. */
export async function readAsTokens(
  model: Pick<Normaliser, "propose"> & { tokenStyle: TokenStyle },
  screen: Screen,
  lines: readonly string[],
): Promise<(line: string) => LineReading> {
  const style = model.tokenStyle, readings = new Map<string, LineReading>();
  const windows = lines.map((line) => windowsOf(tokenise(line, style)));
  const documents = lines.flatMap((line, l) =>
    windows[l]!.map((tokens) => ({ tokens: styledForms(line, tokens, style) }))
  );
  const proposed = documents.length > 0 ? await screen.passed(documents, await model.propose(documents)) : [];
  let next = 0;
  lines.forEach((line, l) => {
    const edits = windows[l]!.flatMap((tokens) =>
      proposed[next++]!.map(({ start, end, replacement, confidence, source }) => ({
        start: tokens[start]!.start,
        end: tokens[end - 1]!.end,
        to: replacement,
        confidence,
        source,
      }))
    );
    readings.set(line, { edits, unknown: windows[l]!.flat().filter(({ text }) => isUnknown(text)) });
  });
  return (line) => readings.get(line)!;
}

function isUnknown(token: string): boolean {
  return !isEnglish(token) && !isOtherSpelling(token) && /^\p{L}[\p{L}\p{M}'’/-]{1,40}$/u.test(token);
}

/** Cuts a long line's tokens into pieces, at the end of a sentence where there is one. */
function windowsOf(tokens: Token[]): Token[][] {
  const windows: Token[][] = [];
  for (let start = 0; start < tokens.length; start += windows.at(-1)!.length) {
    const window = tokens.slice(start, start + WINDOW);
    const stop = start + WINDOW < tokens.length
      ? window.findLastIndex(({ text }) => /^[.!?]$/.test(text))
      : -1;
    windows.push(stop > WINDOW / 2 ? window.slice(0, stop + 1) : window);
  }
  return windows;
}
