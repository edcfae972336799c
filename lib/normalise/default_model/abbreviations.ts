/** The replacements that the labelled sample shows, weighed by context since a short form has many meanings. */
import { sum } from "../../base/collections.ts";
import type { Ngrams } from "../../learn/ngrams.ts";
import type { Edit } from "../../systems/edit.ts";
import { englishWords } from "../../spelling/english.ts";
import { hasCapital, hasLetter } from "../../text/token_kinds.ts";
import { abbreviates, type Knowledge, type Reading } from "./knowledge.ts";
import { nameness, type Sentence } from "./sentence.ts";
import { isListed, isWholeWord } from "./speller.ts";

/** The least confidence at which a form is replaced. */
const SURE = 0.7;
/** By a form's length: as how many sightings the chance counts that it means something else in the user's text. */
const OTHER_MEANINGS = [0.2, 100, 2, 1, 0.2, 0.05];
/** The same for a form that is an everyday word too, such as `sat`. */
const OTHER_MEANINGS_OF_A_WORD = 30;

/** Neighbours count only so much against a reading, and less where the form is no word: work orders are terse. */
const WORST_FIT = { word: -3, other: -0.2 };

interface Expansion {
  words: string[];
  odds: number;
}

export class Abbreviations {
  readonly #expansions = new Map<string, Expansion[]>();

  constructor(private readonly knowledge: Knowledge, private readonly ngrams: Ngrams) {
    for (const [form, readings] of knowledge.readings) {
      const others = form.length > 1 && isWholeWord(form) && englishWords().get(form)! <= 35
        ? OTHER_MEANINGS_OF_A_WORD
        : OTHER_MEANINGS[hasLetter(form) ? Math.min(form.length, 5) : 0]!;
      const expansions = readings.filter((reading) => this.#holdsElsewhere(form, reading)).map(
        ([label, count, unchanged]) => ({ words: label.split(" "), odds: count / (unchanged + others) }),
      );
      if (expansions.length > 0) this.#expansions.set(form, expansions);
    }
  }

  /** Whether a reading from the invented sample can be trusted in real text. */
  #holdsElsewhere(form: string, [label, count]: Reading): boolean {
    const { ngrams } = this, id = ngrams.idOf(form), ids = label.split(" ").map((word) => ngrams.idOf(word));
    if (count >= 3) return true;
    if (abbreviates(form, label)) {
      if (ids.length > 1 || form.length < 3) return form.length > 3;
      return ngrams.count(id) < 10 || ngrams.substitutability(id, ids[0]!, ids[0]!) > 0.5;
    }
    // A listed word is no misspelling, and nor is a form that real texts use about as often as its label.
    const labelCount = ids.length > 1 ? ngrams.pairCount(ids[0]!, ids[1]!) : ngrams.count(ids[0]!);
    return !isListed(form) &&
      (ngrams.count(id) < 10 || !/[ -]/.test(form + label) || ngrams.count(id) * 20 < labelCount);
  }

  expand(sentence: Sentence, i: number): Omit<Edit, "start"> | undefined {
    const { forms } = sentence, form = forms[i]!;
    if (!this.#expansions.has(form) && !this.knowledge.dimensions.has(form)) return this.#compound(form, i);
    const stopped = forms[i + 1] === "." && hasLetter(form), after = i + (stopped ? 2 : 1);
    const expansions = this.#allowed(sentence, i, after);
    const worst = isListed(form) || form.length < 3 ? WORST_FIT.word : WORST_FIT.other;
    const odds = expansions.map(({ words, odds }) =>
      odds * Math.exp(Math.max(sentence.fit(i, i + 1, words), sentence.fit(i, after, words), worst))
    );
    const best = odds.indexOf(Math.max(...odds)), confidence = odds[best]! / (1 + sum(odds));
    if (!(confidence >= SURE)) return undefined;
    const { words } = expansions[best]!,
      replacement = words.join(" "),
      short = abbreviates(form, replacement) || replacement.length > 2 * form.length;
    if (!short && nameness(sentence, i) === 1 && /^[A-Z][a-z]+$/.test(sentence.tokens[i]!)) return undefined;
    // An acronym takes no full stop, so one after it ends the sentence.
    const end = stopped && short && words.length === 1 && this.#continues(sentence, after, replacement)
      ? after
      : i + 1;
    return { end, replacement, confidence, source: short ? "abbreviation" : "spelling" };
  }

  /** The expansions that the numbers round a form allow. */
  #allowed({ forms, tokens, mixedCase }: Sentence, i: number, after: number): Expansion[] {
    const form = forms[i]!, { dimensions } = this.knowledge, all = this.#expansions.get(form) ?? [];
    // In a tweet, "RT @name" has nothing to do with "right".
    if (/^@./.test(forms[after] ?? "") && hasLetter(form)) return [];
    const followsLength = forms[i - 2] === "0" && /^(['"]+|ft|feet)$/.test(forms[i - 1]!);
    if (followsLength && dimensions.has(form)) return [{ words: [dimensions.get(form)!], odds: 20 }];
    const numbered = all.find(({ words }) => words[0] === "number");
    if (numbered && forms[after] === "0") return [{ ...numbered, odds: 50 }];
    // One letter beside a number, a mark or a name is part of a code, or an initial.
    const inName = mixedCase && hasCapital(tokens[after] ?? "") &&
      hasCapital(form === "w/" ? "" : tokens[i]!);
    if (
      form.length === 1 && hasLetter(form) &&
      (inName || /^[0#&-]$/.test(forms[i - 1] ?? "") || !/^[a-z]{2}/.test(forms[after] ?? ""))
    ) {
      return [];
    }
    const measures = new Set(dimensions.values());
    return all.filter((expansion) =>
      expansion !== numbered && !measures.has(expansion.words[0]!) && (!numbered || forms[i - 1] === "0")
    );
  }

  /** Whether the sentence goes on after an abbreviation's full stop, which can then be dropped. */
  #continues({ forms, tokens, mixedCase }: Sentence, next: number, last: string): boolean {
    const form = forms[next], { ngrams } = this;
    if (form === undefined) return false;
    if (
      form === "0" || form === "," || mixedCase && /^[a-z]/.test(tokens[next]!) && tokens.some(hasCapital)
    ) return true;
    const [opens, follows] = [".", last].map((word) =>
      ngrams.association(ngrams.idOf(word), ngrams.idOf(form))
    );
    const isCapitalised = mixedCase && hasCapital(tokens[next]!);
    return hasLetter(form) && (opens! <= 0 || follows! > opens! + (isCapitalised ? 2 : 0));
  }

  /** `w/him`, `hyd/elec` and `supv's`: the parts that are sure out of context. */
  #compound(form: string, i: number): Omit<Edit, "start"> | undefined {
    if (!/^[a-z]+(\/[a-z]{2,}|(?<=^w)\/a)*('s)?$/.test(form) || !/[/']/.test(form)) return undefined;
    const { ngrams } = this;
    let confidence = 1;
    const replacement = form.replace(/^[a-z]\/(?=[a-z]+$)|[a-z]{2,}/g, (part) => {
      const [only, other] = this.#expansions.get(part) ?? [];
      if (!only || other || only.odds < 4) return part;
      // Work orders shorten any first word so, as in "w/shop".
      if (
        part.endsWith("/") && ngrams.association(ngrams.idOf(only.words[0]!), ngrams.idOf(form.slice(2))) <= 0
      ) return part;
      confidence = Math.min(confidence, only.odds / (1 + only.odds));
      return only.words.join(" ") + (part.endsWith("/") ? " " : "");
    });
    return replacement === form ? undefined : { end: i + 1, replacement, confidence, source: "abbreviation" };
  }
}
