/** Finds the terms of a user's dictionary or protect list in a line. */
import { asSeen } from "../files/invisible.ts";
import { hasDigit } from "../text/token_kinds.ts";
import { PLAIN_STYLE, type Token, tokenise, type TokenStyle } from "../text/tokenise.ts";
import type { Span } from "./text_edit.ts";

/** Splits at every mark, so that a term is found whatever the model's own tokens are. */
const FINEST: TokenStyle = { ...PLAIN_STYLE, inner: "" };

interface Node<T> {
  value?: T;
  /** The value of a term that only looks like this one, for the unseen characters in it. */
  lookalike?: T;
  next?: Map<string, Node<T>>;
}

/** A trie of terms. A term is found with any spacing between its words, and never inside a word. */
export class Phrases<T> {
  readonly #root: Node<T> = {};

  constructor(private readonly fold: (text: string) => string = (text) => text) {}

  /** The value of a term, which is `value` if the term is new. It is found as it is written, and as it is seen. */
  add(term: string, value: T): T {
    const own = this.#nodeOf(term).value ??= value, seen = asSeen(term);
    if (seen !== term) this.#nodeOf(seen).lookalike ??= own;
    return own;
  }

  /** The longest term at each place that `accepts` allows. They may overlap. */
  find(line: string, accepts: (span: Span, value: T) => boolean = () => true): (Span & { value: T })[] {
    const tokens = this.#root.next ? tokenise(line, FINEST) : [];
    return tokens.flatMap(({ start }, first) => {
      let node: Node<T> | undefined = this.#root, longest: Span & { value: T } | undefined;
      for (let i = first; node && i < tokens.length; i++) {
        node = node.next?.get(this.#key(tokens, i, first));
        const { end } = tokens[i]!, value = node?.value ?? node?.lookalike;
        if (value !== undefined && accepts({ start, end }, value)) longest = { start, end, value };
      }
      return longest ?? [];
    });
  }

  #nodeOf(term: string): Node<T> {
    const tokens = tokenise(term, FINEST);
    let node = this.#root;
    tokens.forEach((_, i) => node = (node.next ??= new Map()).getOrInsert(this.#key(tokens, i, 0), {}));
    return node;
  }

  #key(tokens: readonly Token[], i: number, first: number): string {
    const space = i > first && tokens[i - 1]!.end < tokens[i]!.start ? " " : "";
    return space + this.fold(tokens[i]!.text.normalize().replaceAll("’", "'"));
  }
}

/**
 * Whether a span can be replaced without breaking up a longer term. It can before a possessive (`ee's`), and beside a
 * slash (`hyd/elec`, `w/him`) but for a single letter or in an identifier; it can't beside a hyphen (`re-test`).
 */
export function standsAlone(line: string, { start, end }: Span): boolean {
  const before = /([\p{L}\p{N}]+)(['’/-])$/u.exec(line.slice(Math.max(start - 20, 0), start));
  const after = /^(['’/-])([\p{L}\p{N}]+)/u.exec(line.slice(end, end + 20));
  const partsAt = (mark?: string, word = ""): boolean =>
    mark === undefined || mark === "/" && end - start > 1 && !hasDigit(word + line.slice(start, end));
  const isHalf = line[end - 1] === "/" && /^\p{L}(?!\p{L})/u.test(line.slice(end, end + 2));
  return !isHalf && partsAt(before?.[2], before?.[1]) &&
    (/^['’]s$/i.test(after?.[0] ?? "") || partsAt(after?.[1], after?.[2]));
}
