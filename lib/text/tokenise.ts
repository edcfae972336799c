/** A token and its place in the text, in UTF-16 offsets. */
export interface Token {
  /** As it is written. */
  text: string;
  /** Where it begins. */
  start: number;
  /** Just past its last character. */
  end: number;
}

/** How a dataset was tokenised, as plain data. Any other punctuation is a token of its own. */
export interface TokenStyle {
  /** The marks that stay on the front of a word, as `#` in `#2`. */
  readonly leading: string;
  /** The marks that stay inside a word, as `-` in `x-ray`. */
  readonly inner: string;
  /** The marks that stay on the end of a word, as `/` in `w/`. */
  readonly trailing: string;
  /** Lower-case words that keep the mark after them, as `dr.` may, except at the end of the text. */
  readonly abbreviations: readonly string[];
  /** Double quotes are written as in the Penn Treebank: two backticks to open, two apostrophes to close. */
  readonly treebankQuotes: boolean;
}

export const PLAIN_STYLE: TokenStyle = {
  leading: "",
  inner: "'/-",
  trailing: "",
  abbreviations: [],
  treebankQuotes: false,
};

const WORD = String.raw`[\p{L}\p{N}\p{M}_]+`;
const compiled = new WeakMap<TokenStyle, { pattern: RegExp; abbreviations: Set<string> }>();

function compile(style: TokenStyle): { pattern: RegExp; abbreviations: Set<string> } {
  const anyOf = (marks: string): string =>
    `[${
      Array.from(marks.replace("'", "'’"), (mark) => `\\u{${mark.codePointAt(0)!.toString(16)}}`).join("")
    }]`;
  // A doubled mark is a dash or an ellipsis, and joins nothing.
  const joint = String.raw`(?:(${anyOf(style.inner)})(?!\1)){1,2}|(?<=\d)[.,:](?=\d)`;
  const alternatives = [
    String.raw`(?:https?://|www\.)\S+`,
    String.raw`@${WORD}|#\p{L}(?:${WORD})?`,
    `${anyOf(style.leading)}?${WORD}(?:(?:${joint})${WORD})*${anyOf(style.trailing)}?`,
    String.raw`([^\s\p{L}\p{N}])\2*`,
  ];
  return { pattern: new RegExp(alternatives.join("|"), "giu"), abbreviations: new Set(style.abbreviations) };
}

/**
 * Splits raw text into words, numbers, links, tags and punctuation. Only white space lies between tokens.
 *
 * ```ts
 * console.log(tokenise("Hose brkn (3/8).").map(({ text }) => text)); // Hose brkn ( 3/8 ) .
 * ```
 */
export function tokenise(text: string, style: TokenStyle = PLAIN_STYLE): Token[] {
  const { pattern, abbreviations } = compiled.getOrInsertComputed(style, compile);
  const tokens: Token[] = [], textEnd = text.trimEnd().length;
  for (const { 0: found, index: start } of text.matchAll(pattern)) {
    const last = tokens.at(-1), end = start + found.length;
    if (last?.end === start && end < textEnd && abbreviations.has((last.text + found).toLowerCase())) {
      tokens[tokens.length - 1] = { text: last.text + found, start: last.start, end };
    } else {
      tokens.push({ text: found, start, end });
    }
  }
  return tokens;
}

/** The tokens of `text` as a dataset of this style would write them: the same but for their quotation marks. */
export function styledForms(text: string, tokens: readonly Token[], style: TokenStyle): string[] {
  return tokens.map(({ text: token, start }) => {
    if (!style.treebankQuotes || !/^["“”]$/.test(token)) return token.replaceAll("’", "'");
    return /^[\s([{]?$/.test(text[start - 1] ?? "") ? "``" : "''";
  });
}
