/** What the default model knows before it sees the user's text. */
import { countOf } from "../../base/collections.ts";
import type { Pair } from "../../files/list_formats.ts";
import { Ngrams, type NgramTable } from "../../learn/ngrams.ts";
import { LearnedChannel } from "../../spelling/channel/mod.ts";
import { LetterModel } from "../../spelling/letter_model.ts";
import type { Vocabulary } from "../../spelling/vocabulary/mod.ts";
import type { TokenStyle } from "../../text/tokenise.ts";
import { AS_WRITTEN, type FieldLists } from "./fields.ts";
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

export class Knowledge {
  readonly lists: FieldLists;
  readonly reports: Ngrams;
  readonly channel: LearnedChannel;
  readonly letters: LetterModel;
  /** For each listed form of several pieces, such as `l/h` or `fire cracker`, its first pieces: `l` and `l/`. */
  readonly beginnings = new Set<string>();
  /** The second word of each listed form of two. */
  readonly endings = new Set<string>();
  /** The fields that list each word as typical, as right, or as a short form that they are sure of. */
  readonly signs = new Map<string, number[]>();
  /** What a sign counts for in each field: more where the field has few. */
  readonly signWeights: number[];
  #targets?: WordFinder;

  constructor(private readonly stored: StoredKnowledge, readonly vocabulary: Vocabulary) {
    const lists = this.lists = stored.lists;
    this.reports = new Ngrams(stored.reports);
    this.channel = new LearnedChannel(stored.slips);
    this.letters = new LetterModel(stored.targets.slice(0, COMMON_TARGETS));
    for (const [word, fields] of lists.typical) this.signs.set(word, fields);
    const general = lists.names.indexOf("general"), scanner = new Scanner(String);
    for (const [short, senses] of lists.senses) {
      if (!/^[a-z]+$/.test(short)) {
        for (const end of scanner.scan(short).ends.slice(0, -1)) this.beginnings.add(short.slice(0, end));
        if (short.includes(" ")) this.endings.add(short.slice(short.indexOf(" ") + 1));
      }
      if (short.length < 2 || this.signs.has(short) || vocabulary.wordSize(short) <= 50) continue;
      const fields = senses.flatMap((sense) =>
        sense.long === AS_WRITTEN || sense.sureness.some((s) => s > 3) ? sense.fields : []
      );
      if (!fields.includes(general)) this.signs.set(short, [...new Set(fields)]);
    }
    const signs = countOf([...this.signs.values()].flat());
    this.signWeights = lists.names.map((_, field) => Math.sqrt(USUAL_SIGNS / (signs.get(field) ?? 1)));
  }

  /** Built on first use, since text with no unknown word needs none. */
  get targets(): WordFinder {
    return this.#targets ??= new WordFinder(this.stored.targets, COMMON_TARGETS);
  }
}
