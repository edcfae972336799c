import { isEnglish } from "../../spelling/english.ts";
import type { Span } from "../text_edit.ts";

/** The text that an edit would replace, and a little of the line on each side. */
export interface Site {
  before: string;
  from: string;
  after: string;
}

/** Enough for three words. A guard's time then does not depend on the line's length. */
const CONTEXT = 32;

export function siteOf(line: string, { start, end }: Span): Site {
  return {
    before: line.slice(Math.max(start - CONTEXT, 0), start),
    from: line.slice(start, end),
    after: line.slice(end, end + CONTEXT),
  };
}

/** Whether a text is only right words, so that it is no slip for something else. */
export const isAllEnglish = (text: string): boolean => text.split(/\s+/).every(isEnglish);

/** In lower case, with no spaces or marks. */
export const lettersOf = (text: string): string => text.toLowerCase().replace(/\P{L}/gu, "");
