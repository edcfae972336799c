/** The two halves of a noisy channel: how likely a slip is, and how much a string looks like a word of its own. */

const ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const SOUND_ALIKE = /^(ck|kc|cs|sc|sz|zs|gj|jg|mn|nm|dt|td)$/;
const isVowel = (letter = " "): boolean => "aeiouy".includes(letter);

/** The cost of a slip is minus the logarithm of the share of a word's uses that have it. */
const COST = {
  doubling: 4,
  swap: 6.5,
  vowel: 6.5,
  omission: 6.5,
  nearKey: 8,
  insertion: 9,
  other: 10.5,
  atFirstLetter: 2,
};

function areNeighbours(a: string, b = " "): boolean {
  const [rowA, rowB] = [a, b].map((letter) => ROWS.findIndex((row) => row.includes(letter))) as [
    number,
    number,
  ];
  return rowA >= 0 && rowB >= 0 && Math.abs(rowA - rowB) <= 1 &&
    Math.abs(ROWS[rowA]!.indexOf(a) - ROWS[rowB]!.indexOf(b)) <= 1;
}

/** The cost of the likeliest way to write `typed` for `meant` in at most `slips` slips. */
export function typoCost(typed: string, meant: string, slips: number, i = 0, j = 0): number {
  while (i < typed.length && typed[i] === meant[j]) i++, j++;
  if (i === typed.length && j === meant.length) return 0;
  if (slips === 0) return Infinity;
  const wrote = typed[i], wanted = meant[j], costs: number[] = [];
  const add = (cost: number, skipTyped: number, skipMeant: number): number =>
    costs.push(cost + typoCost(typed, meant, slips - 1, i + skipTyped, j + skipMeant));
  if (wanted) add(wanted === meant[j - 1] ? COST.doubling : COST.omission, 0, 1);
  if (wrote) {
    const near = isVowel(wrote) || areNeighbours(wrote, typed[i - 1]) || areNeighbours(wrote, typed[i + 1]);
    add(wrote === typed[i - 1] ? COST.doubling + 1.5 : near ? COST.nearKey : COST.insertion, 1, 0);
  }
  if (wrote && wanted) {
    const near = areNeighbours(wrote, wanted) || SOUND_ALIKE.test(wrote + wanted);
    add(isVowel(wrote) && isVowel(wanted) ? COST.vowel : near ? COST.nearKey : COST.other, 1, 1);
    if (wrote === meant[j + 1] && wanted === typed[i + 1]) add(COST.swap, 2, 2);
  }
  return Math.min(...costs) + (i === 0 ? COST.atFirstLetter : 0);
}

/** A model of spelling: the chance of each letter after the two before it. */
export class LetterModel {
  readonly #counts = new Uint32Array(27 ** 3);
  readonly #totals = new Uint32Array(27 ** 2);

  /** The words hold only `a` to `z`. */
  constructor(words: Iterable<string>) {
    for (const word of words) {
      for (const triple of triplesOf(word)) this.#counts[triple]!++, this.#totals[Math.floor(triple / 27)]!++;
    }
  }

  logChance(word: string): number {
    return triplesOf(word).reduce(
      (total, triple) =>
        total + Math.log((this.#counts[triple]! + 0.3) / (this.#totals[Math.floor(triple / 27)]! + 8.1)),
      0,
    );
  }
}

function triplesOf(word: string): number[] {
  const triples: number[] = [];
  for (let i = 0, triple = 0; i <= word.length; i++) {
    triples.push(triple = triple % 27 ** 2 * 27 + (i < word.length ? word.charCodeAt(i) - 96 : 0));
  }
  return triples;
}
