/**
 * A saved model is only numbers, and means nothing without the code that computed its features. So it stores its
 * needs: the name, version and signature of each piece of that code. Opening it finds each piece again, or fails.
 */
import { LexnormError, quote } from "../base/errors.ts";
import type { Versioned } from "./features.ts";

/** A piece of code as a saved model remembers it. */
export interface Need {
  /** What the code calls it. */
  readonly name: string;
  /** Goes up when it is changed on purpose. */
  readonly version: number;
  /** One number made of its answers on some fixed examples. It shows a change that was given no new version. */
  readonly signature: number;
}

/** JavaScript engines may round a logarithm differently, so signatures this close are the same. */
const TOLERANCE = 1e-4;
const MOST_NAMED = 6;

/** A sum in which each place has its own weight, so that it changes with any answer and with their order. */
export function signatureOf(answers: readonly (number | string)[]): number {
  const numbers = answers.flatMap((answer) =>
    Number.isFinite(answer) ? answer as number : Array.from(`${answer}\n`, (letter) => letter.charCodeAt(0))
  );
  // Like a logarithm, asinh keeps large answers from drowning small ones.
  const total = numbers.reduce((sum, x, i) => sum + Math.asinh(x) * (1 + i * Math.SQRT2 % 1), 0);
  return Number(total.toFixed(6));
}

export function isSameSignature(a: number, b: number): boolean {
  return Math.abs(a - b) <= TOLERANCE;
}

/** All that this code has of one kind, such as the ranker's features. */
export class Provider<Item extends Versioned> {
  readonly #signatures = new Map<Item, number>();

  /** `kind` is for messages, such as "the ranker's feature". `answersOf` tries an item on the fixed examples. */
  constructor(
    readonly kind: string,
    readonly items: readonly Item[],
    readonly answersOf: (item: Item) => readonly (number | string)[],
  ) {}

  /** What a model that is trained with these items stores. */
  needsOf(items: readonly Item[]): Need[] {
    return items.map((item) => ({
      name: item.name,
      version: item.version,
      signature: this.#signature(item),
    }));
  }

  /** The item for each need, in the needs' order. Any that is missing or has changed is refused by name. */
  meet(needs: readonly Need[]): Item[] {
    const found = needs.map(({ name, version }) =>
      this.items.find((item) => item.name === name && item.version === version)
    );
    this.#refuse(needs.filter((_, i) => !found[i]), "does not have");
    const changed = needs.filter(({ signature }, i) =>
      !isSameSignature(signature, this.#signature(found[i]!))
    );
    this.#refuse(changed, "computes differently");
    return found as Item[];
  }

  #signature(item: Item): number {
    if (!this.#signatures.has(item)) this.#signatures.set(item, signatureOf(this.answersOf(item)));
    return this.#signatures.get(item)!;
  }

  #refuse(needs: readonly Need[], fault: string): void {
    if (needs.length === 0) return;
    const names = needs.slice(0, MOST_NAMED).map(({ name, version }) =>
      `${quote(name)} (version ${version})`
    );
    if (needs.length > MOST_NAMED) names.push(`and ${needs.length - MOST_NAMED} more`);
    throw new LexnormError(
      `This model needs ${this.kind}${needs.length > 1 ? "s" : ""} ${
        names.join(", ")
      }, which this lexnorm ${fault}. ` +
        "Open it with the lexnorm that trained it, or train it again.",
    );
  }
}

/** A need of a model from before models stored theirs: its name, its signature, and what could switch it off. */
export type FirstNeed = readonly [name: string, signature: number, group?: string];

/** The needs of such a model, less the groups that it did without. Everything then had version 1. */
export function firstNeeds(all: readonly FirstNeed[], without: readonly string[] = []): Need[] {
  return all.filter(([, , group]) => !without.includes(group!))
    .map(([name, signature]) => ({ name, version: 1, signature }));
}
