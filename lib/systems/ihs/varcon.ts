/** American spelling through VarCon (Atkinson 2015), whose lines read `A Cv: color / B C: colour | a note`. */
import { splitLines } from "../../base/files.ts";
import { hasCapital } from "../../text/token_kinds.ts";

/** Above this SCOWL level a word is in no ordinary dictionary, and VarCon's entries were never verified. */
const RAREST_LEVEL = 70;

/**
 * Maps each British or Canadian spelling to the American one. As in VarCon's own `translate`, a questionable word
 * stays: one that is also preferred American in some sense (`prize`), or that has two translations. Names stay too.
 */
export function parseVarcon(text: string): Map<string, string> {
  const translations = new Map<string, Set<string>>();
  let level = 0;
  for (const line of splitLines(text)) {
    level = Number(/^# .*\(level (\d+)\)/.exec(line)?.[1] ?? level);
    const forms = line.replace(/\s*[|#].*/, "").split(" / ").map((form) => form.split(": "));
    const preferredIn = (pattern: RegExp): string[] =>
      forms.flatMap(([tags, word]) => word && tags!.split(" ").some((tag) => pattern.test(tag)) ? word : []);
    const american = preferredIn(/^A\.?$/);
    if (level > RAREST_LEVEL || american.length === 0) continue;
    for (const word of preferredIn(/^[ABZC]\.?$/).filter((word) => !hasCapital(word))) {
      translations.getOrInsert(word, new Set()).add(american.includes(word) ? word : american[0]!);
    }
  }
  const spellings = new Map<string, string>();
  for (const [word, [first, ...others]] of translations) {
    if (first !== word && others.length === 0) spellings.set(word, first!);
  }
  return spellings;
}
