/** Tokens of social media that are never normalised. */
export type TagKind = "mention" | "hashtag" | "url";

/** Whether a token is a mention, a hashtag or a link. A lone `@` or `#` is none of them. */
export function tagKind(token: string): TagKind | undefined {
  if (/^@[\p{L}\p{N}_]/u.test(token)) return "mention";
  if (/^#[\p{L}\p{N}_]/u.test(token)) return "hashtag";
  if (/^(https?:|www\.)/i.test(token)) return "url";
  return undefined;
}

export function hasLetter(token: string): boolean {
  return /\p{L}/u.test(token);
}

export function hasDigit(token: string): boolean {
  return /\p{N}/u.test(token);
}

export function hasCapital(token: string): boolean {
  return /\p{Lu}/u.test(token);
}

/** Lower-cased letters and digits only: equal for two tokenisations of one text. */
export function lettersAndDigits(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}
