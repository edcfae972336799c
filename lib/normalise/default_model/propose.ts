/** The things that a word, or two neighbouring words, may stand for. Context plays no part yet. */
import { isPlain } from "../../spelling/keys.ts";
import { UNLISTED } from "../../spelling/vocabulary/word_table.ts";
import type { Vocabulary } from "../../spelling/vocabulary/mod.ts";
import { type Candidate, type Route, scoreOf } from "./candidate.ts";
import { AS_WRITTEN, type Sense } from "./fields.ts";
import type { Lesson } from "./lesson.ts";
import { LISTED_SIZE, SURE_SIZE, type Word, type Words } from "./words.ts";

/** Of slips, completions and splits, how many of each go on to be ranked. */
const MOST = { slips: 3, completions: 3, splits: 2 };
/** A candidate this far behind the best of its kind is dropped. */
const BEAM = 5;
/** A right word is changed only for a listed sense, or for a word that the file has this many times as often. */
const FAR_MORE = 5;
/** A word up to this size class is no slip, whatever the file says. */
const RIGHT_SIZE = 50;
/** A name up to this size class counts as a right word. */
const COMMON_NAME = 70;
/** A word that a small file has more often than this is one of its terms. */
const OFTEN = 10;
/** A file's counts weigh as much as the others when it has this many words. */
const EQUAL_SAY = 5000;

function best(candidates: Candidate[], most: number): Candidate[] {
  if (candidates.length < 2) return candidates;
  candidates.sort((a, b) => scoreOf(b) - scoreOf(a));
  return candidates.filter((each, i) => i < most && scoreOf(each) > scoreOf(candidates[0]!) - BEAM);
}

/** `unchocked` is a word, though no list has it. */
function isPrefixed(text: string, vocabulary: Vocabulary): boolean {
  const [, stem] = /^(?:un|re|de|dis|mis|non|pre|over|under)(.{5,})$/.exec(text) ?? [];
  return stem !== undefined && vocabulary.wordSize(stem) <= 50;
}

/** Whether it is among the commonest words of English, such as `his` and `on`. */
const isFunctionWord = ({ inGeneral }: Word): boolean => inGeneral > 0 && inGeneral < 150;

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
  merges(left: Word, right: Word): Candidate[] | undefined {
    const { lesson } = this, { vocabulary, lists } = this.words.knowledge;
    if (left.begins && right.ends) {
      const written = `${left.text} ${right.text}`,
        senses = lists.senses.get(written)?.filter(({ long }) => long !== AS_WRITTEN);
      if (senses) {
        return senses.map(({ long }, i) =>
          this.#candidate(written, long, "listed", senses[i], [left, right])
        );
      }
    }
    if (!this.#mayBePiece(left) && !this.#mayBePiece(right)) return undefined;
    const joined = left.text + right.text;
    const isWord = vocabulary.wordSize(joined) <= (joined.length > 4 ? LISTED_SIZE : 20) ||
      joined.length > 5 && !left.isWhole && !right.isWhole && (lesson?.countOf(joined) ?? 0) > 2;
    return isWord ? [this.#candidate(joined, joined, "merge", undefined, [left, right])] : undefined;
  }

  /** Whether it is no word alone, nor one of the file's own terms. */
  #mayBePiece(word: Word): boolean {
    return !word.isWhole && (word.text.length === 1 || !this.#isEstablished(word));
  }

  /** Whether the file has a word too often for a slip. */
  #isEstablished(word: Word): boolean {
    return !!this.lesson && this.lesson.count(word) > OFTEN + this.lesson.counts.total / 20_000;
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

  #candidate(written: string, text: string, route: Route, sense?: Sense, parts?: Word[]): Candidate {
    const words = isPlain(text) ? [this.words.of(text)] : text.split(/[ -]/).map(this.words.of);
    let logShare = Math.log(this.share(words[0]!));
    for (let i = 1; i < words.length; i++) {
      logShare += Math.log(this.share(words[i]!)) + this.#bond(words[i - 1]!, words[i]!);
    }
    const cost = written === text ? 0 : this.words.knowledge.channel.cost(written, text);
    return { text, words, route, sense, parts, cost, logShare };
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
        found.push(this.#candidate(text, inflect(sense.long), route, sense));
      }
    };
    add(senses, "listed", (long) => long);
    const [, stem, apostrophe] = text.endsWith("s") && /^([a-z/]{2,}?)('?)s$/.exec(text) || [];
    if (stem && (apostrophe || size > SURE_SIZE)) {
      add(lists.senses.get(stem), "listed possessive", (long) => `${long}'s`);
      if (!apostrophe) add(lists.senses.get(stem), "listed plural", pluralOf);
    }
    return found;
  }

  #unlisted(word: Word): Candidate[] {
    const { words, lesson } = this, { targets, vocabulary } = words.knowledge, { size } = word;
    const ending = word.text.endsWith("'s") ? "'s" : "", text = ending ? word.text.slice(0, -2) : word.text;
    if (size <= RIGHT_SIZE || text.length < 3 || text.length > 25 || !isPlain(text)) return [];
    const isName = vocabulary.nameSize(text) <= COMMON_NAME;
    const isRight = size <= LISTED_SIZE || isName || isPrefixed(text, vocabulary);
    const count = lesson?.count(word) ?? 0,
      usage = lesson?.usages.get(word),
      isLong = lesson?.isLong ?? false;
    const of = (found: string[], route: Route): Candidate[] => {
      const candidates: Candidate[] = [];
      found.forEach((meant, i) => {
        if (meant === text || found.indexOf(meant) < i || text.endsWith("s") && text === pluralOf(meant)) {
          return;
        }
        if (isRight && (lesson!.countOf(meant) < FAR_MORE * Math.max(count, 1) || meant === `${text}s`)) {
          return;
        }
        candidates.push(this.#candidate(text, meant, route));
        candidates.at(-1)!.text += ending;
      });
      return candidates;
    };
    // Three capitals are as likely an acronym as a slip, and four before a number are a code.
    const isCode = usage?.isSmall === false && text.length < 5 && usage.beforeNumber === count;
    if (isCode) return [];
    const maySlip = text.length > 3 || usage?.isSmall !== false, isShort = text.length < 9 && !isName;
    const slips = maySlip && lesson?.finder.near(text, isRight) || [];
    const completions = isShort && lesson?.finder.completions(text) || [];
    // What the file has no word for is looked for among the words of all fields.
    if (maySlip && !isRight && !this.#isEstablished(word) && !(isLong && text.length < 5)) {
      slips.push(...targets.near(text, isLong && text.length < 8 || slips.length > 1));
    }
    if (!isRight && !isLong && isShort && completions.length === 0) {
      completions.push(...targets.completions(text));
    }
    return best(of(slips, "slip"), MOST.slips).concat(
      best(of(completions, "completion"), MOST.completions),
      !ending && !isName && text.length > 3 ? best(this.#splits(word), MOST.splits) : [],
    );
  }

  /** A short form is a part of a run-on word only if the file has it alone, and then it has its surest sense. */
  #senseAsPart(part: Word): Sense | undefined {
    const { lesson } = this;
    if (!lesson || part.isWhole || !part.isShorthand || lesson.count(part) < FAR_MORE) return undefined;
    return part.senses!.find(({ long, fields, sureness, number }) =>
      !number && long !== AS_WRITTEN &&
      fields.some((field, i) => sureness[i] === 9 && Math.abs(lesson.fields[field]!) > 0.5)
    );
  }

  /** `hisleft` and `presentdx`. */
  #splits(word: Word): Candidate[] {
    const { words, lesson } = this, { vocabulary, lists, reports } = words.knowledge, { text } = word;
    const isPart = (part: string): boolean =>
      vocabulary.wordSize(part) <= LISTED_SIZE || part.length < 5 && lists.senses.has(part);
    const isAttested = word.size < UNLISTED || word.inGeneral >= 0 || word.isName ||
      reports.count(word.inReports) > 4;
    const isRepeated = reports.count(word.inReports) + (lesson?.count(word) ?? 1) > 2;
    const found: Candidate[] = [];
    for (let cut = 1; cut < text.length; cut++) {
      const start = text.slice(0, cut), end = text.slice(cut);
      // The longer part is less often a word.
      if (!isPart(2 * cut > text.length ? start : end) || !isPart(2 * cut > text.length ? end : start)) {
        continue;
      }
      const first = words.of(start),
        second = words.of(end),
        senses = [this.#senseAsPart(first), this.#senseAsPart(second)];
      if (!first.isWhole && !senses[0] || !second.isWhole && !senses[1]) continue;
      // `shutoff` is a word, unless it is mostly written apart.
      const apart = (lesson?.counts.pairCount(first.inFile, second.inFile) ?? 0) +
        reports.pairCount(first.inReports, second.inReports);
      if (isAttested && apart < FAR_MORE * ((lesson?.count(word) ?? 1) + reports.count(word.inReports))) {
        continue;
      }
      const sense = senses[0] ?? senses[1];
      // Two nouns that several people have written as one, like `roofbolt`, are a term of the trade.
      if (!sense && !isFunctionWord(first) && !isFunctionWord(second) && isRepeated) continue;
      const candidate = this.#candidate(
        text,
        `${start} ${end}`,
        sense ? "split and listed" : "split",
        sense,
        [first, second],
      );
      if (sense) {
        candidate.text = `${senses[0]?.long ?? start} ${senses[1]?.long ?? end}`;
        candidate.words = candidate.text.split(/[ -]/).map(words.of);
      }
      found.push(candidate);
    }
    return found;
  }
}
