/** Gathers what the default model knows before it learns any weights. */
import { readdirSync } from "node:fs";
import { countOf } from "../../lib/base/collections.ts";
import { projectPath } from "../../lib/base/paths.ts";
import { randomStream } from "../../lib/base/random.ts";
import { loadDataset } from "../../lib/data/dataset.ts";
import { accidentNarratives, withoutDocuments } from "../../lib/data/narratives.ts";
import type { Pair } from "../../lib/files/list_formats.ts";
import { NgramCounter, Ngrams, type NgramTable } from "../../lib/learn/ngrams.ts";
import { type FieldLists, parseFields } from "../../lib/normalise/default_model/fields.ts";
import type { StoredKnowledge } from "../../lib/normalise/default_model/knowledge.ts";
import { Scanner } from "../../lib/normalise/default_model/scan.ts";
import { LISTED_SIZE } from "../../lib/normalise/default_model/words.ts";
import { typoDistance } from "../../lib/spelling/edit_index.ts";
import { englishWords } from "../../lib/spelling/english.ts";
import { isPlain } from "../../lib/spelling/keys.ts";
import type { Vocabulary } from "../../lib/spelling/vocabulary/mod.ts";
import { slursIn } from "../../lib/text/slurs.ts";
import { mistyped } from "./typos.ts";

/** How many words a slip may be for, with no file to suggest others. */
const TARGETS = 50_000;
/** How many common words are mistyped, to teach the noisy channel the keyboard. */
const TYPOS = 1000;

export function readLists(): FieldLists {
  const folder = projectPath("data/default_model/fields"), files = readdirSync(folder).sort();
  return parseFields(
    new Map(files.map((file) => [file.replace(".txt", ""), Deno.readTextFileSync(`${folder}/${file}`)])),
  );
}

/** The narratives come without the test reports. Those that the weights are learned on are dropped too. */
export async function countReports(vocabulary: Vocabulary): Promise<NgramTable> {
  const narratives = withoutDocuments(
    await accidentNarratives(),
    (await loadDataset("us-accidents-1k")).train,
  );
  const scanner = new Scanner((word) => word.toLowerCase());
  const texts = [...new Set(narratives)].map((text) => scanner.scan(text).words);
  const counts = countOf(texts.flat()), counter = new NgramCounter();
  // An unlisted word that occurs once is as likely a slip as a term.
  const isKept = (word: string): boolean => counts.get(word)! > 1 || vocabulary.wordSize(word) <= LISTED_SIZE;
  for (const words of texts) counter.add(words.map((word) => isKept(word) ? word : " "));
  return counter.table(2);
}

/** The listed misspellings, and those of the project's sample. */
async function slipsIn({ names, senses }: FieldLists): Promise<Pair[]> {
  const field = names.indexOf("misspellings");
  const listed = [...senses].flatMap(([short, all]) =>
    all.flatMap(({ long, fields }): Pair[] => fields.includes(field) ? [[short, long]] : [])
  );
  const sampled = (await loadDataset("sample")).train.flatMap(({ tokens, labels }) =>
    tokens.map((token, i): Pair => [token.toLowerCase(), labels[i]!.toLowerCase()])
  );
  return [
    ...new Map(
      [...listed, ...sampled].filter(([written, meant]) =>
        written !== meant && written.length > 3 && isPlain(written) && typoDistance(written, meant, 2) <= 2
      ),
    ),
  ];
}

function targetsOf({ typical, senses }: FieldLists, reports: Ngrams, vocabulary: Vocabulary): string[] {
  const { general } = vocabulary;
  const ofWork = new Set([
    ...typical.keys(),
    ...[...senses.values()].flat().flatMap(({ long }) => long.split(" ")),
  ]);
  const shareOf = (word: string): number =>
    reports.count(reports.idOf(word)) / reports.total + general.count(general.idOf(word)) / general.total +
    (ofWork.has(word) ? 1e-5 : 0);
  const words = [...new Set([...ofWork, ...reports.table.words, ...englishWords().keys()])].filter((word) =>
    word.length > 1 && isPlain(word) && slursIn(word).length === 0 && shareOf(word) > 0 &&
    (vocabulary.wordSize(word) <= (word.length < 4 ? 35 : LISTED_SIZE) ||
      ofWork.has(word) && !senses.has(word))
  );
  const shares = new Map(words.map((word) => [word, shareOf(word)]));
  return words.sort((a, b) => shares.get(b)! - shares.get(a)!).slice(0, TARGETS);
}

export async function gatherKnowledge(
  vocabulary: Vocabulary,
  counted?: NgramTable,
): Promise<StoredKnowledge> {
  const lists = readLists(), reports = counted ?? await countReports(vocabulary);
  const targets = targetsOf(lists, new Ngrams(reports), vocabulary), random = randomStream(1, "typos");
  const typos = targets.filter(({ length }) => length > 4).slice(0, TYPOS).map((
    word,
  ): Pair => [mistyped(word, random), word]);
  return { lists, reports, slips: [...await slipsIn(lists), ...typos], targets };
}
