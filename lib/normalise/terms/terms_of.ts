/** Lists what is worth a person's answer in some texts. */
import { sum } from "../../base/collections.ts";
import { type Monitor, tick } from "../../base/monitor.ts";
import { answerFor } from "../../files/variants.ts";
import { loadVocabulary } from "../../spelling/vocabulary/mod.ts";
import type { Cleaner } from "../cleaner.ts";
import { type Candidate, candidateOf } from "./candidates.ts";
import { FileWords } from "./file_words.ts";
import { Contexts } from "./contexts.ts";
import { familiesOf, type Family, openCandidates } from "./families.ts";
import { OccurrenceReader, type ReadText } from "./occurrences.ts";
import { isSame, Tallies } from "./tally.ts";
import type { Term, TermVariant } from "./term.ts";

/** No more terms than this are listed. */
export const MOST_TERMS = 1000;
const MOST_VARIANTS = 100;
const OWN_STOPS = 0.85;
/** Phrases are chosen, and the edits that the model holds back are noted, in this many characters. */
const SAMPLE_CHARACTERS = 1_000_000;
const BATCH_CHARACTERS = 20_000;

/** Texts that come in groups, such as those of a file as it is read. */
export type TextGroups = Iterable<readonly string[]> | AsyncIterable<readonly string[]>;

async function* batchesOf(groups: TextGroups): AsyncGenerator<string[]> {
  let batch: string[] = [], size = 0;
  for await (const texts of groups) {
    for (const text of texts) {
      batch.push(text);
      if ((size += text.length + 1) < BATCH_CHARACTERS) continue;
      yield batch;
      [batch, size] = [[], 0];
    }
  }
  if (batch.length > 0) yield batch;
}

/** Counts the terms of all the texts, holding only a sample of them in memory. */
export async function surveyOf(
  groups: TextGroups,
  cleaner: Cleaner,
  onBatch: (texts: number) => Promise<void>,
): Promise<{ words: FileWords; contexts: Contexts }> {
  const vocabulary = await loadVocabulary(), reader = new OccurrenceReader(cleaner), tallies = new Tallies();
  const sample: ReadText[] = [];
  let contexts: Contexts | undefined, characters = 0, done = 0;
  const closeSample = async (): Promise<Contexts> => {
    const found = new Contexts(sample, vocabulary);
    for (const [i, read] of sample.splice(0).entries()) {
      tallies.add(read.text, found.applied(read), true);
      if (i % 500 === 499) await onBatch(done - 1);
    }
    return found;
  };
  for await (const texts of batchesOf(groups)) {
    for (const read of await reader.read(texts, { guesses: !contexts })) {
      if (contexts) tallies.add(read.text, contexts.applied(read), false);
      else sample.push(read);
      characters += read.text.length + 1;
    }
    await onBatch((done += texts.length) - 1);
    if (characters >= SAMPLE_CHARACTERS) contexts ??= await closeSample();
  }
  contexts ??= await closeSample();
  return { words: new FileWords(tallies, vocabulary), contexts };
}

function candidatesOf(words: FileWords, contexts: Contexts): Candidate[] {
  const { byKey } = words.tallies;
  return [...byKey.values()].filter(({ key, votes }) => votes || /\p{L}/u.test(key.replaceAll("<n>", "")))
    .map((tally) => {
      const base = byKey.get(contexts.termOf(tally.key) ?? "");
      return candidateOf(tally, words, base && candidateOf(base, words));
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
  // The answer takes a stop with it only where that is hardly ever the end of a sentence.
  if (ownStops > 0 && ownStops >= OWN_STOPS * stopped && !head.isPlain && !/[,;]/.test(key)) {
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

/** The terms of texts that come in groups. `onBatch` is told, often, how many texts have been read. */
export async function termsOfGroups(
  groups: TextGroups,
  cleaner: Cleaner,
  onBatch: (texts: number) => Promise<void>,
): Promise<Term[]> {
  const { words, contexts } = await surveyOf(groups, cleaner, onBatch);
  const open = openCandidates(candidatesOf(words, contexts), cleaner.rules.dictionary ?? [], words);
  return familiesOf(open, words).filter(isListed).map((family) => ({ family, pay: payOf(family) }))
    .sort((a, b) => b.pay - a.pay).slice(0, MOST_TERMS).map(({ family }) => termOf(family));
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
