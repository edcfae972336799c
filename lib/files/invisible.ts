/** What comes along, unseen, with text that is copied from a terminal, a database or a web page. */

// deno-lint-ignore no-control-regex
const CONTROLS = /\x1b\[[0-?]*[ -/]*[@-~]|(?!\s)\p{Cc}/gu;
/** A soft hyphen, spaces with no width, and marks of direction. Joiners belong to their words. */
const NO_WIDTH = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;

/** A text without colour codes and control characters, such as NUL. */
export function withoutControls(text: string): string {
  return text.replace(CONTROLS, "").trim();
}

/** A term as a person sees it. One that shows nothing stays as it is. */
export function asSeen(term: string): string {
  return withoutControls(term.replace(NO_WIDTH, "")) || term;
}
