/** The user's own replacements, which win over the model. */
import { LexnormError, quote } from "../base/errors.ts";
import { asSeen } from "../files/invisible.ts";
import type { Pair } from "../files/list_formats.ts";
import { termKey } from "../files/variants.ts";
import { hasNumberSlot, NumberPatterns } from "./number_patterns.ts";
import { Phrases, standsAlone } from "./phrases.ts";
import type { Span } from "./text_edit.ts";

export class UserDictionary {
  /** For each term, its replacement by the way that the term is written. */
  readonly #terms = new Phrases<Map<string, string>>((text) => text.toLowerCase());
  readonly #patterns = new NumberPatterns();

  constructor(pairs: readonly Pair[]) {
    for (const [from, to] of pairs) {
      const earlier = hasNumberSlot(from)
        ? this.#patterns.add(from, to)
        : this.#terms.add(from, new Map()).getOrInsert(from, to);
      if (earlier === to) continue;
      throw new LexnormError(
        `The dictionary gives both ${quote(earlier)} and ${quote(to)} for ${quote(from)}.`,
      );
    }
  }

  /**
   * The terms of a line, in order, each with its replacement. They may overlap. At one place the longer comes first,
   * and a term with its numbers written out before a pattern.
   */
  find(line: string, isFree: (span: Span) => boolean): (Span & { to: string })[] {
    const accepts = (span: Span): boolean => isFree(span) && standsAlone(line, span);
    const terms = this.#terms.find(line, accepts).map(({ start, end, value }) => {
      const from = line.slice(start, end), [term, first] = value.entries().next().value!;
      const to = value.get(from) ?? value.get(from.toLowerCase()) ?? first;
      // A term paired with itself says that it is right as it stands.
      return { start, end, to: to === term || to === asSeen(term) ? from : to };
    });
    return [...terms, ...this.#patterns.find(line, accepts)].sort((a, b) =>
      a.start - b.start || b.end - a.end
    );
  }
}

/** Several dictionaries as one. Where two have a term, in any letter case, only the later one's entries for it stay. */
export function mergeDictionaries(dictionaries: readonly (readonly Pair[])[]): Pair[] {
  return dictionaries.reduce<Pair[]>((earlier, later) => {
    const replaced = new Set(later.map(([from]) => termKey(from)));
    return [...earlier.filter(([from]) => !replaced.has(termKey(from))), ...later];
  }, []);
}
