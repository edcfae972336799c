/** A dictionary's terms in which `<n>` stands for a number. */
import { asSeen } from "../files/invisible.ts";
import { termKey } from "../files/variants.ts";
import { Phrases } from "./phrases.ts";
import type { Span } from "./text_edit.ts";

/** A whole number, a decimal, a fraction, a time or a range: `20`, `1,200.5`, `3/8`, `10:30`, `3-4`. */
export const NUMBER = /\d+(?:[.,:/-]\d+)*/g;
const SLOT = /<n>/gi;

/** Whether a term has `<n>` in it. */
export function hasNumberSlot(term: string): boolean {
  return /<n>/i.test(term);
}

/** A text with `<n>` for each of its numbers. */
export function withNumberSlots(text: string): string {
  return text.replace(NUMBER, "<n>");
}

interface Pattern {
  /** The term's numbers in order: `<n>`, or one that is written out, as in `<n>m2`. */
  numbers: string[];
  to: string;
  isLeftAlone: boolean;
}

/** Finds patterns as plain terms, in a copy of the line whose numbers are all zeros. */
export class NumberPatterns {
  readonly #shapes = new Phrases<Map<string, Pattern>>((text) => text.toLowerCase().replace(/0+/g, "0"));
  #isEmpty = true;

  /** Gives the pattern's replacement, which is `to` if the pattern is new. */
  add(from: string, to: string): string {
    const key = termKey(from), numbers = key.match(new RegExp(`<n>|${NUMBER.source}`, "g"))!;
    this.#isEmpty = false;
    return this.#shapes.add(withNumberSlots(key).replace(SLOT, "0"), new Map())
      .getOrInsert(key, { numbers, to, isLeftAlone: to === asSeen(from) }).to;
  }

  /** The longest pattern at each place that `accepts` allows, with the line's numbers put into its replacement. */
  find(line: string, accepts: (span: Span) => boolean): (Span & { to: string })[] {
    if (this.#isEmpty || !/\d/.test(line)) return [];
    const zeroed = line.replace(NUMBER, (number) => "0".repeat(number.length));
    const replacement = ({ start, end }: Span, patterns: Map<string, Pattern>): string | undefined => {
      const from = line.slice(start, end), found = from.match(NUMBER)!;
      const slotsOf = ({ numbers }: Pattern): string[] => found.filter((_, i) => numbers[i] === "<n>");
      const [pattern] = [...patterns.values()]
        .filter(({ numbers }) => numbers.every((number, i) => number === "<n>" || number === found[i]))
        .sort((a, b) => slotsOf(a).length - slotsOf(b).length);
      if (!pattern || pattern.isLeftAlone) return pattern && from;
      const slots = slotsOf(pattern);
      return pattern.to.replace(SLOT, () => (slots.length > 1 ? slots.shift() : slots[0]) ?? "");
    };
    return this.#shapes.find(
      zeroed,
      (span, patterns) => accepts(span) && replacement(span, patterns) !== undefined,
    )
      .map(({ start, end, value }) => ({ start, end, to: replacement({ start, end }, value)! }));
  }
}
