import { distance } from "fastest-levenshtein";

/** The fewest insertions, deletions and substitutions that turn one string into the other. */
export const editDistance: (a: string, b: string) => number = distance;

/** Whether deleting letters from `long` can give `short`, as with `hyd` and `hydraulic`. */
export function isSubsequence(short: string, long: string): boolean {
  let matched = 0;
  for (let i = 0; i < long.length && matched < short.length; i++) {
    if (long.charCodeAt(i) === short.charCodeAt(matched)) matched++;
  }
  return matched === short.length;
}
