import { isPlain } from "../../spelling/keys.ts";
import type { Rewrite } from "../../spelling/rewrites.ts";
import type { Filled } from "../../spelling/templates.ts";
import { gramOf } from "./background.ts";
import { type Memory, wordsOf } from "./memory.ts";
import { BITS, type RouteName } from "./sources.ts";

export interface Candidate {
  readonly text: string;
  /** The ways in which it was found, one of {@link BITS} for each. */
  routes: number;
  /** The spelling that led to it, as `approx` leads from `appox` to `approximately`. Usually the text itself. */
  via: string;
  /** The noisy channel's cost of typing the token for `via`. */
  cost: number;
  /** The logarithm of the text's frequency, less that cost. */
  plausibility: number;
  rewrite?: Rewrite;
}

export interface Proposal {
  /** The token as it is compared with candidates: without its spaces, long repeats and, if it is very long, its end. */
  readonly typed: string;
  readonly candidates: Candidate[];
  readonly templates: readonly (Filled | undefined)[];
}

/** What it takes to weigh a candidate. */
export interface Knowledge {
  readonly memory: Memory;
  logFrequency(word: string): number;
}

/** The candidates found so far for one spelling. Those from a route whose bit is not `allowed` are passed over. */
export class Found {
  readonly #candidates = new Map<string, Candidate>();

  constructor(
    private readonly knowledge: Knowledge,
    private readonly typed: string,
    private readonly allowed: number,
  ) {}

  get size(): number {
    return this.#candidates.size;
  }

  add(text: string, route: RouteName, via: string = text): Candidate | undefined {
    return this.#add(text, BITS[route], via);
  }

  #add(text: string, bit: number, via: string): Candidate | undefined {
    if (!(this.allowed & bit)) return undefined;
    const known = this.#candidates.get(text);
    if (known && (known.via === via || known.routes & BITS.token)) {
      if (!(known.routes & BITS.token) || bit === BITS.training) known.routes |= bit;
      return known;
    }
    const { knowledge } = this,
      cost = via === this.typed ? 0 : knowledge.memory.channel.cost(this.typed, via);
    let plausibility = -cost;
    if (isPlain(text)) plausibility += knowledge.logFrequency(text);
    else for (const word of wordsOf(text)) plausibility += knowledge.logFrequency(gramOf(word));
    return this.#merge({ text, routes: bit, via, cost, plausibility, rewrite: undefined }, known);
  }

  /** Adds words of a vocabulary. One that training usually corrects gives way to its correction. */
  addAll(words: readonly string[], route: RouteName): void {
    if (words.length === 0) return;
    const bit = BITS[route];
    for (const word of words) {
      if (word === this.typed && bit !== BITS.merge) continue;
      this.#add(this.knowledge.memory.corrections.get(word) ?? word, bit, word);
    }
  }

  /** Adds the most plausible of `other`, and notes its routes to any candidate that is here already. */
  takeBest(other: Found, most: number): void {
    const ranked = [...other.#candidates.values()].sort((a, b) => b.plausibility - a.plausibility);
    ranked.forEach((candidate, rank) => {
      const known = this.#candidates.get(candidate.text);
      if (known ? !(known.routes & BITS.token) : rank < most) this.#merge(candidate, known);
    });
  }

  proposal(templates: Proposal["templates"]): Proposal {
    return { typed: this.typed, candidates: [...this.#candidates.values()], templates };
  }

  #merge(candidate: Candidate, known: Candidate | undefined): Candidate {
    if (!known) {
      this.#candidates.set(candidate.text, candidate);
      return candidate;
    }
    known.routes |= candidate.routes;
    if (candidate.cost < known.cost) {
      known.via = candidate.via;
      known.cost = candidate.cost;
      known.plausibility = candidate.plausibility;
    }
    return known;
  }
}
