/** Lists what is worth a person's answer in some texts. */
import { sum } from "../../base/collections.ts";
import { type Monitor, tick } from "../../base/monitor.ts";
import type { Pair } from "../../files/list_formats.ts";
import { answerFor } from "../../files/variants.ts";
import type { Cleaner } from "../cleaner.ts";
import { type Candidate, candidateOf } from "./candidates.ts";
import { SHIPPED_WEIGHTS, type Weights } from "./chance.ts";
import { familiesOf, type Family, openCandidates } from "./families.ts";
import { type Survey, surveyOf, type TextGroups } from "./survey.ts";
import { isSame } from "./tally.ts";
import type { Term, TermVariant } from "./term.ts";

/** No more terms than this are listed. */
export const MOST_TERMS = 1000;
const MOST_VARIANTS = 100;
/** An answer takes the full stop after its term too, if this share of those stops end no sentence. */
const OWN_STOPS = 0.7;

function candidatesOf({ words, contexts }: Survey, weights: Weights): Candidate[] {
  const { byKey } = words.tallies;
  return [...byKey.values()].filter(({ key, votes }) => votes || /\p{L}/u.test(key.replaceAll("<n>", "")))
    .map((tally) => {
      // An answer to `f` would be found in `f.d`, as one to `l` would in `type l`.
      const parts = /^\p{L}+([.&]\p{L})+$/u.test(tally.key)
        ? tally.key.split(/\.|(&)/).filter(Boolean)
        : [contexts.termOf(tally.key) ?? ""];
      const [base] = parts.flatMap((part) => byKey.get(part) ?? []).map((part) =>
        candidateOf(part, words, { weights })
      )
        .filter(({ isMixed }) => parts.length === 1 || !isMixed).sort((a, b) => b.pay - a.pay);
      return candidateOf(tally, words, { weights, base });
    });
}

function payOf({ head, members }: Family): number {
  return (head.isPlain ? 0 : head.pay) + sum(members.map(({ candidate }) => candidate.pay));
}

/** A right word is listed for its misspellings only if the model misses some. */
function isListed({ head, members }: Family): boolean {
  return !head.isMixed && !/^-.|.-$/.test(head.tally.key) && (!head.isPlain || members.length > 0);
}

function termOf({ head, members }: Family): Term {
  const { tally: { key, count, examples, stopped, ownStops }, to, otherGuesses } = head;
  const variants = members.slice(0, MOST_VARIANTS).map(({ candidate, variant }): TermVariant => {
    const own = answerFor(variant, key, to);
    return { ...variant, ...own === to ? {} : { to: own }, count: candidate.tally.count };
  });
  if (ownStops > 0 && ownStops >= OWN_STOPS * stopped && !head.isPlain && /^[^,;]{2,}$/.test(key)) {
    variants.unshift({ from: `${key}.`, form: "*", count: stopped });
  }
  return {
    from: key,
    to,
    count,
    kind: head.kind,
    variants,
    examples: examples.filter((example, i) => examples.findIndex((other) => isSame(example, other)) === i),
    otherGuesses,
  };
}

/** The terms that a dictionary leaves open, in order. */
export function termsOfSurvey(
  survey: Survey,
  dictionary: readonly Pair[] = [],
  weights: Weights = SHIPPED_WEIGHTS,
): Term[] {
  const open = openCandidates(candidatesOf(survey, weights), dictionary, survey.words);
  return familiesOf(open, survey.words).filter(isListed).map((family) => ({ family, pay: payOf(family) }))
    .sort((a, b) => b.pay - a.pay).slice(0, MOST_TERMS).map(({ family }) => termOf(family));
}

/** The terms of texts that come in groups. `onBatch` is told, often, how many texts have been read. */
export async function termsOfGroups(
  groups: TextGroups,
  cleaner: Cleaner,
  onBatch: (texts: number) => Promise<void>,
): Promise<Term[]> {
  return termsOfSurvey(await surveyOf(groups, cleaner, onBatch), cleaner.rules.dictionary);
}

/**
 * What is worth a person's answer in these texts, in the order that makes reviewing pay most. The cleaner should have
 * learned from them. What its dictionary answers or its rules protect is left out.
 *
 * ```ts
 * const texts = ["zrbl blocked", "cleared the zrbl"];
 * const [term] = await termsOf(texts, await (await loadCleaner()).learn(texts));
 * console.assert(term?.from === "zrbl" && term.count === 2);
 * ```
 */
export async function termsOf(
  texts: readonly string[],
  cleaner: Cleaner,
  { monitor = {} }: { monitor?: Monitor } = {},
): Promise<Term[]> {
  const report = (done: number): Promise<void> =>
    tick(monitor, { task: "Finding terms", done, total: texts.length, unit: "texts" });
  const terms = await termsOfGroups([texts], cleaner, report);
  await report(texts.length);
  return terms;
}
