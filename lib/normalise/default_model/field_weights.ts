/** Which fields a file or a row is of, and so which sense a short form has there. */
import type { FieldLists, Sense } from "./fields.ts";
import type { Knowledge } from "./knowledge.ts";
import type { Word } from "./words.ts";

/** The lists that hold in every field. */
const EVERYWHERE = ["general", "misspellings"];
/** With no evidence, text is taken to be of these fields. Each counts as this many typical words. */
const EXPECTED: Record<string, number> = { mining: 1.2, plant: 0.8, safety: 0.6 };
/** Reports of injuries are a mine's if its words come to this share of those of safety. */
const MINE_SHARE = 0.35;
/** A field's weight is its evidence over the best field's, to this power. */
const SHARPNESS = 3;
/** What the lists for everywhere weigh, and the least that any field does, when senses compete. */
const GENERAL_WEIGHT = 0.15, LEAST_WEIGHT = 0.01;

/** For each field, about how many of the words are signs of it. Each word is given once. */
function evidenceIn(
  { lists: { names }, signWeights }: Knowledge,
  words: Iterable<Word>,
  countOf: (word: Word) => number,
): Float32Array {
  const weights = new Float32Array(names.length);
  for (const word of words) {
    if (!word.fields) continue;
    const evidence = Math.sqrt(countOf(word)) / word.fields.length;
    for (const field of word.fields) weights[field]! += evidence * signWeights[field]!;
  }
  for (const name of EVERYWHERE) weights[names.indexOf(name)] = 0;
  return weights;
}

/** For each field, how much a file is of it, from 0 to 1; -1 for a list that holds everywhere. */
export function fileFields(
  knowledge: Knowledge,
  words: Iterable<Word>,
  countOf: (word: Word) => number,
): Float32Array {
  const { names } = knowledge.lists;
  const weights = evidenceIn(knowledge, words, countOf).map((weight, field) =>
    weight + (EXPECTED[names[field]!] ?? 0)
  );
  // A mine's reports are mostly of injuries, in the words of any workplace.
  const mining = names.indexOf("mining"), safety = names.indexOf("safety");
  if (weights[mining]! > MINE_SHARE * weights[safety]!) {
    weights[mining] = Math.max(weights[mining]!, weights[safety]!);
  }
  const best = Math.max(...weights);
  return weights.map((weight, field) =>
    EVERYWHERE.includes(names[field]!) ? -1 : (weight / best) ** SHARPNESS
  );
}

/** One row hints at a field with this much evidence, and is of it with this much. */
const HINT = 0.5, PROOF = 1.6;
/** One row is weak evidence, so the expected fields keep this much weight, and one that is hinted at has this much. */
const EXPECTED_WEIGHT = 0.5, HINTED_WEIGHT = 0.7;

/** The field that a row's words point to, and whether they only hint at it. */
export function fieldOf(knowledge: Knowledge, words: readonly Word[]): { field: number; isHint: boolean } {
  const evidence = evidenceIn(knowledge, new Set(words), () => 1), best = Math.max(...evidence);
  return {
    field: best < HINT ? knowledge.lists.names.indexOf("mining") : evidence.indexOf(best),
    isHint: best < PROOF,
  };
}

/** The weights for a row with no file. Failing proof of another field, an accident is taken to be in a mine. */
export function rowFields({ names }: FieldLists, field: number, isHint: boolean): Float32Array {
  return Float32Array.from(names, (name, i) => {
    if (EVERYWHERE.includes(name)) return -1;
    if (name === "mining" && (isHint || i === field || names[field] === "safety")) return 1;
    return i === field ? isHint ? HINTED_WEIGHT : 1 : name in EXPECTED ? EXPECTED_WEIGHT : 0;
  });
}

/** What the lists say for one sense, in a text of given fields. Each figure runs from 0 to 1 or so. */
export interface Support {
  /** Its sureness in each field, by that field's weight, added up. */
  weighted: number;
  /** The greatest of those, the lists for everywhere apart. */
  inFields: number;
  everywhere: number;
  /** Its greatest sureness, whatever the field. */
  anywhere: number;
}

export function supportOf(sense: Sense | undefined, weights: Float32Array): Support {
  const support = { weighted: 0, inFields: 0, everywhere: 0, anywhere: 0 };
  sense?.fields.forEach((field, i) => {
    const sureness = sense.sureness[i]! / 9, weight = weights[field]!;
    support.weighted += sureness * (weight < 0 ? GENERAL_WEIGHT : Math.max(weight, LEAST_WEIGHT));
    support.anywhere = Math.max(support.anywhere, sureness);
    if (weight < 0) support.everywhere = Math.max(support.everywhere, sureness);
    else support.inFields = Math.max(support.inFields, sureness * weight);
  });
  return support;
}

/**
 * Whether a sense is a lesser one: of a form that the field says as such, like `LOC`, of one that means something else
 * there unless the file shows otherwise, or of a right word, like `sat`.
 */
export function isMinor(
  word: Word,
  sense: Sense | undefined,
  weights: Float32Array,
  isShown: boolean,
): boolean {
  if (!sense || word.isMark) return false;
  const { inFields, anywhere, everywhere } = supportOf(sense, weights);
  const outweighs = (other: Sense): boolean =>
    other !== word.kept && other.number === sense.number &&
    other.long.slice(0, 3) !== sense.long.slice(0, 3) &&
    supportOf(other, weights).inFields > Math.max(inFields, everywhere);
  return supportOf(word.kept, weights).inFields > inFields + 0.4 || word.isWhole && anywhere < 0.5 ||
    !isShown && !!word.senses?.some(outweighs);
}
