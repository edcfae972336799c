/** Candidates: what a token, or a run of tokens, may stand for. Everything here is in lower case. */
import { sum } from "../../base/collections.ts";
import { mapped } from "../../base/mapped.ts";
import { hasLetter } from "../../text/token_kinds.ts";
import { bareKey, shortenRepeats } from "../../spelling/keys.ts";
import { MergeFilter } from "../../spelling/merges.ts";
import type { Speller } from "../../spelling/speller.ts";
import { splits } from "../../spelling/splits.ts";
import { runsOf } from "../../spelling/templates.ts";
import { type Background, gramOf, LISTINGS, LONGEST_WORD } from "./background.ts";
import { Found, type Proposal } from "./found.ts";
import { type LabelCounts, type Memory, wordsOf } from "./memory.ts";
import { isCommon, SHORTEST_SPLIT, shortlisted } from "./shortlist.ts";
import { BITS, type Route, type RouteName } from "./sources.ts";

/** A token that training has this often gets no candidates by search. */
const WELL_KNOWN = 3;
const MOST_SEARCHED = 5, MOST_REWRITES = 3;
/** How many words a search gives: by edits or completion, and by sound or consonants. */
const BROAD = { spelt: 8, keyed: 8 }, NARROW = { spelt: 4, keyed: 2 };
/** A rule this precise may give a word that no vocabulary has. */
const INVENTIVE_PRECISION = 0.1;
/** What one occurrence in corrected text, and a place in the word list, are worth in occurrences in the corpus. */
const CORRECTED_WEIGHT = 5, LISTED_WEIGHT = 2.5;
/** A string worth no more than this may well be a slip. */
const STRAY = 2;

/** Finds candidates by the given routes, in what is known with labels and without. */
export class Proposer {
  /** Has the bare letters of every run of tokens that has a candidate. */
  readonly merges: MergeFilter;
  readonly #spellers: readonly Speller[];
  readonly #allowed: number;
  readonly #shortlists: boolean;

  constructor(
    readonly background: Background,
    readonly memory: Memory,
    { routes, shortlists }: { routes: readonly Route[]; shortlists: boolean },
  ) {
    this.#shortlists = shortlists;
    this.#spellers = [memory.speller, background.speller];
    this.#allowed = routes.reduce((bits, { name }) => bits | BITS[name as RouteName], BITS.token);
    const runs = [...memory.data.labels.keys()].filter((key) => key.includes(" ")).map(bareKey);
    this.merges = new MergeFilter(
      this.#allowed & BITS.merge
        ? [runs, ...this.#spellers.map((speller) => [...speller.bareKeys()])].flat()
        : [],
    );
  }

  /** The candidates of one token, itself first. */
  forToken(token: string): Proposal {
    const labels = this.memory.data.labels.get(token), seen = labels ? sum(labels.values()) : 0;
    const proposal = this.#all(token, labels, seen), { typed, candidates, templates } = proposal;
    return this.#shortlists
      ? { typed, candidates: shortlisted(candidates, labels, seen), templates }
      : proposal;
  }

  #all(token: string, labels: LabelCounts | undefined, seen: number): Proposal {
    const { memory, background } = this, short = shortenRepeats(token, 3);
    const typed = short.slice(0, LONGEST_WORD), found = new Found(this, typed, this.#allowed);
    found.add(token, "token", typed);
    for (const label of labels?.keys() ?? []) found.add(label, "training");
    background.data.lexicons.forEach((lexicon, i) => {
      if (seen >= 4 * WELL_KNOWN && found.size === 1) return;
      for (const text of lexicon.get(token) ?? []) found.add(text, i === 0 ? "firstLexicon" : "otherLexicon");
    });
    if (seen < 4 * WELL_KNOWN || found.size > 1) this.#expandSlang(token, short, found);
    if (seen >= WELL_KNOWN && found.size === 1 || short.length > LONGEST_WORD) return found.proposal([]);

    const runs = runsOf(token), templates = mapped(memory.templates, (kind) => kind.apply(token, runs));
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
    const { corpus } = background, id = corpus.idOf(token);
    const isListed = token.length > 3 && background.listing(id) !== LISTINGS.absent;
    if (isListed || labels?.has(token) || this.#shortlists && labels) return found.proposal(templates);
    if (hasLetter(bare) && !(this.#shortlists && isCommon(id, corpus))) this.#search(typed, found);
    if (!this.#shortlists || runs.length > 1 || typed.length >= SHORTEST_SPLIT) {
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
  logFrequency(word: string): number {
    const weight = this.#weight(word);
    return this.#logShare(weight > STRAY ? weight : 0.02 + weight / 2);
  }

  #logShare(weight: number): number {
    return Math.log(
      weight / (this.background.corpus.total + CORRECTED_WEIGHT * this.memory.corrected.total + 1),
    );
  }

  #weight(word: string): number {
    const { corpus } = this.background, { corrected } = this.memory, id = corpus.idOf(word);
    const listed = this.background.listing(id) === LISTINGS.absent ? 0 : LISTED_WEIGHT;
    return corpus.count(id) + CORRECTED_WEIGHT * corrected.count(corrected.idOf(word)) + listed;
  }

  #isWord(word: string): boolean {
    return this.#weight(word) > STRAY;
  }

  /** Looks the token up as it is, and then with its repeats shortened, until it is slang or a word. */
  #expandSlang(token: string, short: string, found: Found): void {
    const { background } = this, { slang } = background.data;
    if (!slang?.size) return;
    const single = shortenRepeats(short);
    for (const form of single === token ? [token] : [token, shortenRepeats(short, 2), single]) {
      if (form.length > LONGEST_WORD) continue;
      const longs = slang.get(form);
      for (const text of longs ?? []) found.add(text, "slang", form === token ? text : form);
      if (longs || form === single || background.listing(background.corpus.idOf(form)) === LISTINGS.word) {
        return;
      }
    }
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
    const { spelt, keyed } = this.#shortlists ? NARROW : BROAD;
    for (const speller of this.#spellers) {
      found.addAll(speller.byRepeats(typed).slice(0, 3), "repeats");
      hits.addAll(speller.byEdits(short, spelt), "edits");
      hits.addAll(speller.byConsonants(typed).slice(0, keyed), "consonants");
      hits.addAll(speller.bySound(typed).slice(0, keyed), "sound");
      const completions = typed.length > 1 ? speller.completions(short, spelt) : [];
      hits.addAll(completions, "completion");
      if (typed.length > 2 && completions[0]?.startsWith(short)) found.addAll([completions[0]], "completion");
    }
    found.takeBest(hits, MOST_SEARCHED);
  }

  #split(typed: string, runs: readonly string[], found: Found): void {
    const numbered = /\d/.test(typed);
    const logChance = (piece: string): number => {
      const weight = this.#weight(numbered ? gramOf(piece) : piece);
      if (weight > STRAY) return this.#logShare(weight) - (piece.length === 1 && hasLetter(piece) ? 3 : 0);
      const seen = numbered && /\d/.test(piece)
        ? this.memory.templates[0]!.apply(piece)?.support
        : this.memory.seen(piece);
      return seen ? Math.log(seen / this.memory.corrected.total) - 1 : -Infinity;
    };
    const ways = splits(typed, logChance, 2, runs.length + 1 + +(typed.length > 11));
    if (runs.length > 1) ways.push(runs as string[]);
    for (const pieces of ways) {
      const corrected = mapped(pieces, (piece) => this.#guess(piece));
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
