/** What the default model knows before it sees the user's text. */
import { countOf } from "../../base/collections.ts";
import type { Pair } from "../../files/list_formats.ts";
import { Ngrams, type NgramTable } from "../../learn/ngrams.ts";
import { LearnedChannel } from "../../spelling/channel/mod.ts";
import { LetterModel } from "../../spelling/letter_model.ts";
import type { Vocabulary } from "../../spelling/vocabulary/mod.ts";
import type { TokenStyle } from "../../text/tokenise.ts";
import { AS_WRITTEN, type FieldLists, type Sense } from "./fields.ts";
import { Scanner } from "./scan.ts";
import { WordFinder } from "./word_finder.ts";

/** How drafts are tokenised. It keeps `R&D`, `PO#12`, `a.m`, `.5` and `10"w` whole. */
export const DEFAULT_STYLE: TokenStyle = {
  leading: ".",
  inner: `"#&'-./`,
  trailing: "/",
  abbreviations: [],
  treebankQuotes: false,
};

/** The part that is stored. */
export interface StoredKnowledge {
  lists: FieldLists;
  /** The words of public accident narratives, and their pairs. */
  reports: NgramTable;
  /** Misspellings and their corrections, from which the noisy channel learns. */
  slips: Pair[];
  /** The words that a slip may be for, likeliest first. */
  targets: string[];
}

/** So many of the targets are found from two slips away, and the others from one. */
const COMMON_TARGETS = 16_000;

/** About how many signs a field has. */
const USUAL_SIGNS = 400;

/** All that the lists say of one word, so that it is looked up once. */
export interface Entry {
  senses: Sense[] | undefined;
  /** The fields that list it as typical, as right, or as a short form that they are sure of. */
  fields: number[] | undefined;
  /** Whether a listed form of several pieces starts with it, as `l/h` does with `l` and `l/`. */
  begins: boolean;
  /** Whether it is the second word of a listed form of two. */
  ends: boolean;
  /** The bits of `Cue` for wherever some sense has it as a cue. */
  cues: number;
}

export const NO_ENTRY: Readonly<Entry> = {
  senses: undefined,
  fields: undefined,
  begins: false,
  ends: false,
  cues: 0,
};

export class Knowledge {
  readonly lists: FieldLists;
  readonly reports: Ngrams;
  readonly channel: LearnedChannel;
  readonly letters: LetterModel;
  readonly entries = new Map<string, Entry>();
  /** What a sign counts for in each field: more where the field has few. */
  readonly signWeights: number[];
  #targets?: WordFinder;

  constructor(private readonly stored: StoredKnowledge, readonly vocabulary: Vocabulary) {
    const lists = this.lists = stored.lists;
    this.reports = new Ngrams(stored.reports);
    this.channel = new LearnedChannel(stored.slips);
    this.letters = new LetterModel(stored.targets.slice(0, COMMON_TARGETS));
    const entryOf = (word: string): Entry => this.entries.getOrInsertComputed(word, () => ({ ...NO_ENTRY }));
    for (const [word, fields] of lists.typical) entryOf(word).fields = fields;
    const general = lists.names.indexOf("general"), scanner = new Scanner(String);
    for (const [short, senses] of lists.senses) {
      const entry = entryOf(short);
      entry.senses = senses;
      for (const { cues } of senses) cues.forEach((where, cue) => entryOf(cue).cues |= where);
      for (const end of scanner.scan(short).ends.slice(0, -1)) entryOf(short.slice(0, end)).begins = true;
      if (short.includes(" ")) entryOf(short.slice(short.indexOf(" ") + 1)).ends = true;
      if (short.length < 2 || entry.fields || vocabulary.wordSize(short) <= 50) continue;
      const fields = senses.flatMap((sense) =>
        sense.long === AS_WRITTEN || sense.sureness.some((s) => s > 3) ? sense.fields : []
      );
      if (!fields.includes(general)) entry.fields = [...new Set(fields)];
    }
    const signs = countOf([...this.entries.values()].flatMap(({ fields }) => fields ?? []));
    this.signWeights = lists.names.map((_, field) => Math.sqrt(USUAL_SIGNS / (signs.get(field) ?? 1)));
  }

  /** Built on first use, since text with no unknown word needs none. */
  get targets(): WordFinder {
    return this.#targets ??= new WordFinder(this.stored.targets, COMMON_TARGETS);
  }
}
