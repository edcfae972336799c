/** The user's regular expressions, for pre-labelling tokens and for making labels consistent. */
import { LexnormError, messageOf, quote } from "../base/errors.ts";
import { type Pair, readPairs } from "../files/lists.ts";

export interface Rewrite {
  pattern: RegExp;
  /** May refer to the pattern's groups as `$1`, `$2` and so on. */
  replacement: string;
}

/** Compiles pairs, or a file of them. Each pattern ignores case, and is found only between spaces. */
export async function loadRewrites(pairs: string | readonly Pair[] = []): Promise<Rewrite[]> {
  return (typeof pairs === "string" ? await readPairs(pairs) : pairs).map(([source, replacement]) => {
    try {
      return { pattern: new RegExp(`(?<!\\S)(?:${new RegExp(source).source})(?!\\S)`, "gi"), replacement };
    } catch (error) {
      const place = typeof pairs === "string" ? `${pairs}: ` : "",
        cause = messageOf(error).split(": ").at(-1)!;
      throw new LexnormError(`${place}${quote(source)} is not a regular expression (${cause.toLowerCase()})`);
    }
  });
}
