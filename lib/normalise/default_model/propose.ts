/** The things that a word, or two neighbouring words, may stand for. Context plays no part yet. */
import { isPlain } from "../../spelling/keys.ts";
import { UNLISTED } from "../../spelling/vocabulary/word_table.ts";
import type { Vocabulary } from "../../spelling/vocabulary/mod.ts";
import { AS_WRITTEN, type Sense } from "./fields.ts";
import type { Lesson } from "./lesson.ts";
import { LISTED_SIZE, SURE_SIZE, type Word, type Words } from "./words.ts";

/** Where a candidate comes from. */
export const ROUTES = [
  "listed",
  "listed plural",
  "listed possessive",
  "slip",
  "completion",
  "split",
  "split and listed",
  "merge",
  "measurement",
  "run-on",
] as const;
export type Route = typeof ROUTES[number];

export interface Candidate {
  text: string;
  words: Word[];
  route: Route;
  /** The sense in the lists that it rests on. */
  sense?: Sense;
  /** What is written, cut where it is split or where it was typed apart. */
  parts?: Word[];
  /** Minus the logarithm of the chance of writing it so, by the noisy channel. */
  cost: number;
  /** The logarithm of its words' share of text: the file's, the reports' and general English together. */
  logShare: number;
}

/** Of slips, completions and splits, how many of each go on to be ranked. */
const MOST = { slips: 3, completions: 3, splits: 2 };
/** A candidate this far behind the best of its kind is dropped. */
const BEAM = 5;
/** A right word is changed only for a listed sense, or for a word that the file has this many times as often. */
const FAR_MORE = 5;
/** A file's counts weigh as much as the others when it has this many words. */
const EQUAL_SAY = 5000;

export const scoreOf = ({ logShare, cost }: Candidate): number => logShare - cost;

function best(candidates: Candidate[], most: number): Candidate[] {
  candidates.sort((a, b) => scoreOf(b) - scoreOf(a));
  return candidates.filter((each, i) => i < most && scoreOf(each) > scoreOf(candidates[0]!) - BEAM);
}

function isPrefixed(text: string, vocabulary: Vocabulary): boolean {
  const [, stem] = /^(?:un|re|de|dis|mis|non|pre|over|under)(.{5,})$/.exec(text) ?? [];
  return stem !== undefined && vocabulary.wordSize(stem) <= 50;
}

function pluralOf(phrase: string): string {
  if (/(s|x|ch|sh)$/.test(phrase)) return `${phrase}es`;
  return `${phrase.replace(/(?<![aeiou])y$/, "ie")}s`;
}

export class Proposer {
  constructor(private readonly words: Words, private readonly lesson?: Lesson) {}

  /** What a word may stand for, itself apart. */
  candidates(word: Word): Candidate[] {
    const found = this.#listed(word);
    for (const each of this.#unlisted(word)) {
      if (!found.some(({ text, sense }) => text === each.text && !sense?.number)) found.push(each);
    }
    return found;
  }

  /** What two neighbours may be together: a listed form such as `y o`, or one word typed apart. */
  merges(left: Word, right: Word): Candidate[] {
    const { words, lesson } = this, written = `${left.text} ${right.text}`, parts = [left, right];
    const senses = left.begins ? words.knowledge.lists.senses.get(written) : undefined;
    if (senses) {
      return senses.flatMap((sense) =>
        sense.long === AS_WRITTEN ? [] : { ...this.#candidate(written, sense.long, "listed"), sense, parts }
      );
    }
    if (left.isWhole && right.isWhole) return [];
    const joined = left.text + right.text, { vocabulary, lists } = words.knowledge;
    const isWord = vocabulary.wordSize(joined) <= (joined.length > 4 ? LISTED_SIZE : 20) ||
      lists.typical.has(joined) ||
      !!lesson && lesson.counts.count(lesson.counts.idOf(joined)) > 2 && joined.length > 5;
    return isWord ? [{ ...this.#candidate(joined, joined, "merge"), parts }] : [];
  }

  /** The word in `25feet`, or the full stop in `slipped.The`, may only lack a space. */
  spaced(word: Word): Candidate {
    const candidate = this.#candidate(word.text, word.text, word.isMark ? "run-on" : "measurement");
    return word.isMark ? { ...candidate, text: `${word.text} ` } : candidate;
  }

  /** A word's share of text. */
  share(word: Word): number {
    const { reports, vocabulary: { general } } = this.words.knowledge, counts = this.lesson?.counts;
    const outside =
      (reports.count(word.inReports) / reports.total + general.count(word.inGeneral) / general.total) / 2;
    if (!counts) return outside + 1e-8;
    return (counts.count(word.inFile) + EQUAL_SAY * outside) / (counts.total + EQUAL_SAY) / 2 + outside / 2 +
      1e-8;
  }

  /** How many times likelier two words are in a row than their shares say, as a logarithm. */
  #bond(first: Word, second: Word): number {
    const { reports, vocabulary: { general } } = this.words.knowledge;
    return Math.max(
      reports.association(first.inReports, second.inReports),
      general.association(first.inGeneral, second.inGeneral),
      this.lesson?.counts.association(first.inFile, second.inFile) ?? -Infinity,
    );
  }

  #candidate(written: string, text: string, route: Route): Candidate {
    const words = (isPlain(text) ? [text] : text.split(/[ -]/)).map(this.words.of);
    let logShare = 0;
    words.forEach((word, i) =>
      logShare += Math.log(this.share(word)) + (i && this.#bond(words[i - 1]!, word))
    );
    const cost = written === text ? 0 : this.words.knowledge.channel.cost(written, text);
    return { text, words, route, sense: undefined, parts: undefined, cost, logShare };
  }

  #listed({ text, senses, size }: Word): Candidate[] {
    const { lists, vocabulary } = this.words.knowledge, found: Candidate[] = [];
    const add = (
      from: readonly Sense[] | undefined,
      route: Route,
      inflect: (long: string) => string,
    ): void => {
      for (const sense of from ?? []) {
        if (sense.long === AS_WRITTEN) continue;
        const last = sense.long.slice(sense.long.lastIndexOf(" ") + 1);
        // Only a noun takes a plural or a possessive.
        if (route !== "listed" && vocabulary.wordSize(pluralOf(last)) > LISTED_SIZE) continue;
        found.push({ ...this.#candidate(text, inflect(sense.long), route), sense });
      }
    };
    add(senses, "listed", (long) => long);
    const [, stem, apostrophe] = /^([a-z/]{2,}?)('?)s$/.exec(text) ?? [];
    if (stem && (apostrophe || size > SURE_SIZE)) {
      add(lists.senses.get(stem), "listed possessive", (long) => `${long}'s`);
      if (!apostrophe) add(lists.senses.get(stem), "listed plural", pluralOf);
    }
    return found;
  }

  #unlisted(word: Word): Candidate[] {
    const { words, lesson } = this, { targets } = words.knowledge, { size } = word;
    const ending = word.text.endsWith("'s") ? "'s" : "",
      text = word.text.slice(0, word.text.length - ending.length);
    if (size <= SURE_SIZE || text.length < 2 || text.length > 25 || !isPlain(text)) return [];
    // `unchocked` is a word, though no list has it.
    const isRight = size <= LISTED_SIZE || isPrefixed(text, words.knowledge.vocabulary);
    const of = (found: string[], route: Route): Candidate[] =>
      [...new Set(found)].filter((meant) =>
        meant !== text &&
        (!isRight || lesson!.count(words.of(meant)) >= FAR_MORE * Math.max(lesson!.count(word), 1))
      ).map((meant) => ({ ...this.#candidate(text, meant, route), text: meant + ending }));
    const finders = [...lesson ? [lesson.finder] : [], ...isRight ? [] : [targets]];
    const slips = text.length > 2 ? finders.flatMap((finder) => finder.near(text, 6)) : [];
    const completions = text.length > 2 && text.length < 9
      ? finders.flatMap((finder) => finder.completions(text, 5))
      : [];
    return [
      ...best(of(slips, "slip"), MOST.slips),
      ...best(of(completions, "completion"), MOST.completions),
      ...size > 50 && !ending ? best(this.#splits(word), MOST.splits) : [],
    ];
  }

  /** `hisleft` and `presentdx`. */
  #splits(word: Word): Candidate[] {
    const { words, lesson } = this,
      { vocabulary, lists } = words.knowledge,
      { text } = word,
      found: Candidate[] = [];
    const isPart = (part: string): boolean =>
      vocabulary.wordSize(part) <= LISTED_SIZE || lists.senses.has(part);
    const isAttested = word.size < UNLISTED || word.inGeneral >= 0 || word.isName;
    // A short form is a part only if the file has it alone, and then it has its surest sense.
    const senseOf = (part: Word): Sense | undefined =>
      part.senses && part.text.length > 1 && (lesson?.count(part) ?? 0) > 4
        ? part.senses.find(({ fields, sureness, number }) =>
          !number && fields.some((field, i) => sureness[i] === 9 && Math.abs(lesson!.fields[field]!) > 0.5)
        )
        : undefined;
    for (let cut = 1; cut < text.length && text.length > 3; cut++) {
      if (!isPart(text.slice(0, cut)) || !isPart(text.slice(cut))) continue;
      const parts = [text.slice(0, cut), text.slice(cut)].map(words.of);
      const senses = parts.map((part) => part.isWhole ? undefined : senseOf(part));
      if (parts.some((part, i) => !part.isWhole && (senses[i]?.long ?? AS_WRITTEN) === AS_WRITTEN)) continue;
      const sense = senses[0] ?? senses[1], apart = `${parts[0]!.text} ${parts[1]!.text}`;
      const { logShare, ...candidate } = this.#candidate(text, apart, sense ? "split and listed" : "split");
      // `shutoff` is a word, unless the file mostly writes it apart.
      const timesApart = lesson?.counts.pairCount(parts[0]!.inFile, parts[1]!.inFile) ?? 0;
      if (isAttested && timesApart < FAR_MORE * Math.max(lesson?.count(word) ?? 0, 1)) continue;
      const long = parts.map((part, i) => senses[i]?.long ?? part.text).join(" ");
      found.push({
        ...candidate,
        text: long,
        words: long.split(/[ -]/).map(words.of),
        logShare,
        sense,
        parts,
      });
    }
    return found;
  }
}
