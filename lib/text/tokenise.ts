/** A token and its place in the text, in UTF-16 offsets. */
export interface Token {
  text: string;
  start: number;
  end: number;
}

const WORD = String.raw`[\p{L}\p{N}\p{M}_]+`;
const TOKEN = new RegExp(
  [
    String.raw`(?:https?://|www\.)\S+`,
    String.raw`@${WORD}|#\p{L}(?:${WORD})?`,
    String.raw`${WORD}(?:(?:['’/-]|(?<=\d)[.,:](?=\d))${WORD})*`,
    String.raw`([^\s\p{L}\p{N}])\1*`,
  ].join("|"),
  "giu",
);

/** Splits raw text into words, numbers, links, tags and punctuation. Only white space lies between tokens. */
export function tokenise(text: string): Token[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => ({
    text: token,
    start: index,
    end: index + token.length,
  }));
}
