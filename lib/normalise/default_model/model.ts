/**
 * The default model, for accident reports and work orders. It is built for precision: abbreviations that the sample
 * corpus shows, and slips that a noisy channel is sure of, both weighed by the words on either side.
 */
import { sum } from "../../base/collections.ts";
import type { Document } from "../../data/document.ts";
import { EDGE, Ngrams } from "../../learn/ngrams.ts";
import type { Edit } from "../../systems/edit.ts";
import { Normaliser } from "../../systems/normaliser.ts";
import { isAllCapitals } from "../../text/capitals.ts";
import { englishWords } from "../../spelling/english.ts";
import { hasCapital } from "../../text/token_kinds.ts";
import { Abbreviations } from "./abbreviations.ts";
import { countedForm, DEFAULT_STYLE, type Knowledge, MEASUREMENT } from "./knowledge.ts";
import { nameness, type Sentence } from "./sentence.ts";
import { isListed, isWholeWord, NoisyChannel } from "./speller.ts";

/** The least confidence at which a spelling is corrected. */
const SURE = 0.85;
/** What a capital in mid-sentence adds to the log-odds that a word is a name. */
const NAME_BONUS = 7;
/** The cost of a space typed inside a word. */
const STRAY_SPACE = 8;

/** Where a contraction lacks its apostrophe. */
const LOST_APOSTROPHE =
  /(?<=^(is|are|was|were|do|does|did|has|have|had|could|would|should)n)t$|(?<=^(they|you))(re|ve|ll)$|(?<=^(that|what|there))s$/;

type Proposal = Omit<Edit, "start">;

export class DefaultModel extends Normaliser {
  readonly tokenStyle = DEFAULT_STYLE;
  readonly #ngrams: Ngrams;
  readonly #channel: NoisyChannel;
  readonly #abbreviations: Abbreviations;

  constructor(private readonly knowledge: Knowledge) {
    super({ case: "lower", placeholders: true });
    this.#ngrams = new Ngrams(knowledge.ngrams);
    this.#channel = new NoisyChannel(this.#ngrams, new Set(knowledge.names));
    this.#abbreviations = new Abbreviations(knowledge, this.#ngrams);
  }

  propose(documents: readonly Document[]): Promise<Edit[][]> {
    return Promise.resolve(documents.map(({ tokens }) => this.#edits(tokens)));
  }

  #edits(tokens: readonly string[]): Edit[] {
    const ngrams = this.#ngrams, forms = tokens.map(countedForm), edits: Edit[] = [];
    const idAt = (i: number): number => forms[i] === undefined ? EDGE : ngrams.idOf(forms[i]);
    const fit: Sentence["fit"] = (start, end, words) =>
      ngrams.association(idAt(start - 1), ngrams.idOf(words[0]!)) +
      ngrams.association(ngrams.idOf(words.at(-1)!), idAt(end));
    const sentence = { tokens, forms, fit, mixedCase: !isAllCapitals(tokens.join(" ")) };
    // Where most words are unknown the text is in another language, and its words are no slips.
    const words = forms.filter((form) => /^\p{L}{3,}$/u.test(form));
    const unknown = words.filter((word) => ngrams.idOf(word) < 0 && !englishWords().has(word)).length;
    const isEnglishText = unknown < 3 || unknown < 0.5 * words.length;

    for (let start = 0; start < tokens.length; start++) {
      const proposal = this.#measurement(tokens[start]!, start) ?? this.#punctuated(forms[start]!, start) ??
        (isEnglishText ? this.#rejoined(sentence, start) : undefined) ??
        this.#abbreviations.expand(sentence, start) ??
        (isEnglishText ? this.#respelt(sentence, start) : undefined);
      if (!proposal) continue;
      edits.push({ start, ...proposal });
      // What follows is weighed against the corrected word.
      forms[start = proposal.end - 1] = countedForm(proposal.replacement.split(" ").at(-1)!);
    }
    return edits;
  }

  /** `10'h`, `6'thick` and `25feet`. */
  #measurement(token: string, i: number): Proposal | undefined {
    if (!/^\d/.test(token)) return undefined;
    const [, number, suffix] = MEASUREMENT.exec(token.toLowerCase()) ?? /^(\d+)([a-z]{4,})$/i.exec(token) ??
      [];
    if (!suffix) return undefined;
    const word = this.knowledge.dimensions.get(suffix) ?? suffix.toLowerCase();
    if (word.length < 4 || !isWholeWord(word)) return undefined;
    return { end: i + 1, replacement: `${number} ${word}`, confidence: 0.95, source: "measurement" };
  }

  /** `wasnt` and `slipped.The`. */
  #punctuated(form: string, i: number): Proposal | undefined {
    const parts = form.split("."),
      runsOn = parts.length === 2 && parts[0]!.length > 3 && parts[1]!.length > 1;
    const replacement = runsOn && parts.every(isWholeWord)
      ? parts.join(". ")
      : form.replace(LOST_APOSTROPHE, "'$&");
    return replacement === form
      ? undefined
      : { end: i + 1, replacement, confidence: 0.95, source: "punctuation" };
  }

  /** `con veyor`: two tokens that make a common word, where one of them is no word alone. */
  #rejoined({ forms, tokens, mixedCase, fit }: Sentence, i: number): Proposal | undefined {
    const left = forms[i]!, right = forms[i + 1] ?? "", ngrams = this.#ngrams;
    if (isWholeWord(left) && isWholeWord(right) || !right) return undefined;
    const joined = left + right, id = ngrams.idOf(joined);
    if (id < 0 || !/^[a-z]+$/.test(joined) || !isWholeWord(joined)) return undefined;
    if (mixedCase && (hasCapital(tokens[i + 1]!) || /^.+[A-Z]/.test(tokens[i]!))) return undefined;
    const [first, second] = [left, right].map((word) => ngrams.idOf(word)) as [number, number];
    const apart = Math.log(ngrams.share(first) * ngrams.share(second)) + fit(i, i + 2, [left, right]);
    const together = Math.log(ngrams.share(id)) - STRAY_SPACE + fit(i, i + 2, [joined]);
    // A pair that is often written apart is meant so, as `a rod` and `x ray` are.
    if (ngrams.pairCount(first, second) > 2 + ngrams.count(id) / 100) return undefined;
    const confidence = 1 / (1 + Math.exp(apart - together));
    return confidence < SURE
      ? undefined
      : { end: i + 2, replacement: joined, confidence, source: "split word" };
  }

  /** `sholder` and `hisleft`. */
  #respelt(sentence: Sentence, i: number): Proposal | undefined {
    const { forms, fit } = sentence, word = forms[i]!;
    if (englishWords().has(word) || !/^[a-z]{3,25}$/.test(word) || isListed(word)) return undefined;
    const capitals = nameness(sentence, i);
    const guesses = this.#channel.guesses(word);
    const chances = guesses.map(({ words, score }, g) =>
      Math.exp(score + (g > 0 ? fit(i, i + 1, words) : capitals * NAME_BONUS))
    );
    const best = chances.indexOf(Math.max(...chances)), confidence = chances[best]! / sum(chances);
    if (best === 0 || confidence < SURE) return undefined;
    return { end: i + 1, replacement: guesses[best]!.words.join(" "), confidence, source: "spelling" };
  }
}
