/** Candidates: what a token, or a run of tokens, may stand for. Everything here is in lower case. */
import { hasLetter } from "../../text/token_kinds.ts";
import { bareKey, shortenRepeats } from "../candidates/keys.ts";
import { MergeFilter } from "../candidates/merges.ts";
import type { Rewrite } from "../candidates/rewrites.ts";
import type { Speller } from "../candidates/speller.ts";
import { splits } from "../candidates/splits.ts";
import { type Filled, runsOf } from "../candidates/templates.ts";
import { type Background, gramOf, LISTINGS, LONGEST_WORD } from "./background.ts";
import { type Memory, wordsOf } from "./memory.ts";

/** Where a candidate can come from. */
export const CANDIDATE_SOURCES = [
  "token",
  "training",
  "lexicon",
  "edits",
  "sound",
  "repeats",
  "splits",
  "merges",
  "completions",
  "patterns",
] as const;
export type CandidateSource = typeof CANDIDATE_SOURCES[number];

/** Each way to find a candidate, with the source that it counts towards. */
export const ROUTES = {
  token: "token",
  training: "training",
  firstLexicon: "lexicon",
  otherLexicon: "lexicon",
  edits: "edits",
  letters: "edits",
  sound: "sound",
  consonants: "sound",
  repeats: "repeats",
  split: "splits",
  splitCorrected: "splits",
  splitUnmarked: "splits",
  partsCorrected: "splits",
  merge: "merges",
  completion: "completions",
  rewrite: "patterns",
  template: "patterns",
} as const satisfies Record<string, CandidateSource>;
export type Route = keyof typeof ROUTES;

/** Each route's bit in {@link Candidate.routes}. */
export const BITS = Object.fromEntries(Object.keys(ROUTES).map((route, i) => [route, 1 << i])) as Record<
  Route,
  number
>;

export function sourcesOf(routes: number): CandidateSource[] {
  const taken = (Object.keys(ROUTES) as Route[]).filter((route) => routes & BITS[route]);
  return [...new Set(taken.map((route) => ROUTES[route]))];
}

export interface Candidate {
  readonly text: string;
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

/** A token that training has this often gets no candidates by search. */
const WELL_KNOWN = 3;
const MOST_SEARCHED = 5, MOST_REWRITES = 3;
/** A rule this precise may give a word that no vocabulary has. */
const INVENTIVE_PRECISION = 0.1;

export class Proposer {
  /** Has the bare letters of every run of tokens that has a candidate. */
  readonly merges: MergeFilter;
  readonly #spellers: readonly Speller[];
  readonly #allowed: number;

  constructor(readonly background: Background, readonly memory: Memory, without: readonly string[] = []) {
    this.#spellers = [memory.speller, background.speller];
    const routes = (Object.keys(ROUTES) as Route[]).filter((route) => !without.includes(ROUTES[route]));
    this.#allowed = routes.reduce((bits, route) => bits | BITS[route], BITS.token);
    const runs = [...memory.data.labels.keys()].filter((key) => key.includes(" ")).map(bareKey);
    this.merges = new MergeFilter(
      without.includes("merges")
        ? []
        : [runs, ...this.#spellers.map((speller) => [...speller.bareKeys()])].flat(),
    );
  }

  /** The candidates of one token, itself first. */
  forToken(token: string): Proposal {
    const { memory, background } = this, short = shortenRepeats(token, 3), seen = memory.seen(token);
    const typed = short.slice(0, LONGEST_WORD), found = new Found(this, typed, this.#allowed);
    found.add(token, "token", typed);
    const labels = memory.data.labels.get(token);
    for (const label of labels?.keys() ?? []) found.add(label, "training");
    background.data.lexicons.forEach((lexicon, i) => {
      if (seen >= 4 * WELL_KNOWN && found.size === 1) return;
      for (const text of lexicon.get(token) ?? []) found.add(text, i === 0 ? "firstLexicon" : "otherLexicon");
    });
    if (seen >= WELL_KNOWN && found.size === 1 || short.length > LONGEST_WORD) return found.proposal([]);

    const runs = runsOf(token), templates = memory.templates.map((kind) => kind.apply(token, runs));
    if (seen < WELL_KNOWN) {
      for (const filled of templates) {
        for (const text of filled?.shares.keys() ?? []) found.add(text, "template");
      }
    }
    const bare = bareKey(typed);
    if (bare === "" || !hasLetter(bare) && runs.length === 1) return found.proposal(templates);
    this.#rewrite(typed, found);
    if (seen >= WELL_KNOWN) return found.proposal(templates);
    for (const speller of this.#spellers) found.addAll(speller.byLetters(bare), "letters");
    const isListed = token.length > 3 &&
      background.listing(background.corpus.idOf(token)) !== LISTINGS.absent;
    if (!isListed && !labels?.has(token)) {
      if (hasLetter(bare)) this.#search(typed, found);
      this.#split(typed, runsOf(typed), found);
    }
    return found.proposal(templates);
  }

  /** The candidates that replace a run of tokens as a whole. */
  forRun(run: string): Proposal {
    const typed = run.replaceAll(" ", "").slice(0, LONGEST_WORD),
      found = new Found(this, typed, this.#allowed);
    for (const label of this.memory.data.labels.get(run)?.keys() ?? []) {
      found.add(label, "merge");
      found.add(label, "training");
    }
    for (const speller of this.#spellers) found.addAll(speller.byLetters(bareKey(run)), "merge");
    const candidates = found.proposal([]).candidates.filter(({ text }) => text !== run && text !== "");
    return { typed, candidates, templates: [] };
  }

  /** The logarithm of a word's share of the corpus and the corrected text together. */
  logFrequency(word: string, unknown = 0.02): number {
    const { background } = this, { corpus } = background, { corrected } = this.memory, id = corpus.idOf(word);
    const count = corpus.count(id) + 5 * corrected.count(corrected.idOf(word)) +
      (background.listing(id) ? 2.5 : 0);
    return Math.log(
      (count > 2 ? count : unknown && unknown + count / 2) / (corpus.total + 5 * corrected.total + 1),
    );
  }

  #isWord(word: string): boolean {
    return this.logFrequency(word, 0) > -Infinity;
  }

  #rewrite(typed: string, found: Found): void {
    const rewrites = this.memory.rewrites.apply(typed).filter(({ text, precision }) =>
      precision >= INVENTIVE_PRECISION || wordsOf(text).every((word) => this.#isWord(word))
    );
    for (const rewrite of rewrites.slice(0, MOST_REWRITES)) {
      const candidate = found.add(rewrite.text, "rewrite");
      if (candidate) candidate.rewrite = rewrite;
    }
  }

  /** Searches both vocabularies in every way, and keeps what the noisy channel finds most plausible. */
  #search(typed: string, found: Found): void {
    const hits = new Found(this, typed, this.#allowed), short = shortenRepeats(typed, 2);
    for (const speller of this.#spellers) {
      found.addAll(speller.byRepeats(typed).slice(0, 3), "repeats");
      hits.addAll(speller.byEdits(short), "edits");

      hits.addAll(speller.byConsonants(typed), "consonants");
      hits.addAll(speller.bySound(typed), "sound");
      const completions = typed.length > 1 ? speller.completions(short) : [];
      hits.addAll(completions, "completion");
      if (typed.length > 2 && completions[0]?.startsWith(short)) found.addAll([completions[0]], "completion");
    }
    found.takeBest(hits, MOST_SEARCHED);
  }

  #split(typed: string, runs: readonly string[], found: Found): void {
    const numbered = /\d/.test(typed);
    const logChance = (piece: string): number => {
      const frequency = this.logFrequency(numbered ? gramOf(piece) : piece, 0);
      if (frequency > -Infinity) return frequency - (piece.length === 1 && hasLetter(piece) ? 3 : 0);
      const seen = /\d/.test(piece)
        ? this.memory.templates[0]!.apply(piece)?.support
        : this.memory.seen(piece);
      return Math.log((seen ?? 0) / this.memory.corrected.total) - 1;
    };
    const ways = splits(typed, logChance, 2, runs.length + 1 + +(typed.length > 11));
    if (runs.length > 1) ways.push(runs as string[]);
    for (const pieces of ways) {
      const corrected = pieces.map((piece) => this.#guess(piece));
      found.add(pieces.join(" "), "split");
      found.add(corrected.join(" "), "splitCorrected", pieces.join(" "));
      if (runs.length === 1) continue;
      found.add(
        corrected.filter((piece) => bareKey(piece) !== "").join(" "),
        "splitUnmarked",
        pieces.join(" "),
      );
      if (pieces === runs) found.add(corrected.join(""), "partsCorrected");
    }
  }

  /** A quick correction of one piece of a token, with no regard to context. */
  #guess(piece: string): string {
    if (this.memory.data.labels.has(piece)) return this.memory.corrections.get(piece) ?? piece;
    if (/\d/.test(piece)) return this.memory.templates[0]!.apply(piece)?.shares.keys().next().value ?? piece;
    if (piece.length < 5 || this.#isWord(piece)) return piece;
    return this.#spellers.flatMap((speller) => speller.byEdits(piece))[0] ?? piece;
  }
}

/** The candidates found so far for one spelling. */
class Found {
  readonly #candidates = new Map<string, Candidate>();

  constructor(
    private readonly proposer: Proposer,
    private readonly typed: string,
    private readonly allowed: number,
  ) {}

  get size(): number {
    return this.#candidates.size;
  }

  add(text: string, route: Route, via: string = text): Candidate | undefined {
    if (!(this.allowed & BITS[route])) return undefined;
    const known = this.#candidates.get(text);
    if (known && (known.via === via || known.routes & BITS.token)) {
      if (!(known.routes & BITS.token) || route === "training") known.routes |= BITS[route];
      return known;
    }
    const cost = via === this.typed ? 0 : this.proposer.memory.channel.cost(this.typed, via);
    let plausibility = -cost;
    for (const word of wordsOf(text)) plausibility += this.proposer.logFrequency(gramOf(word));
    return this.#merge({ text, routes: BITS[route], via, cost, plausibility, rewrite: undefined });
  }

  /** Adds words of a vocabulary. One that training usually corrects gives way to its correction. */
  addAll(words: readonly string[], route: Route): void {
    for (const word of words) {
      if (word === this.typed && route !== "merge") continue;
      this.add(this.proposer.memory.corrections.get(word) ?? word, route, word);
    }
  }

  /** Adds the most plausible of `other`, and notes its routes to any candidate that is here already. */
  takeBest(other: Found, most: number): void {
    const ranked = [...other.#candidates.values()].sort((a, b) => b.plausibility - a.plausibility);
    ranked.forEach((candidate, rank) => {
      const known = this.#candidates.get(candidate.text);
      if (known ? !(known.routes & BITS.token) : rank < most) this.#merge(candidate);
    });
  }

  proposal(templates: Proposal["templates"]): Proposal {
    return { typed: this.typed, candidates: [...this.#candidates.values()], templates };
  }

  #merge(candidate: Candidate): Candidate {
    const known = this.#candidates.getOrInsert(candidate.text, candidate);
    known.routes |= candidate.routes;
    if (candidate.cost < known.cost) {
      known.via = candidate.via;
      known.cost = candidate.cost;
      known.plausibility = candidate.plausibility;
    }
    return known;
  }
}
