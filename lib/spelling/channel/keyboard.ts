/** The noisy channel that needs no data: slips have fixed costs, which are lower for nearby keys and like sounds. */

const KEY_ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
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

/** Whether two keys touch on a QWERTY keyboard. */
function areNeighbours(a: string, b = " "): boolean {
  const [rowA, rowB] = [a, b].map((letter) => KEY_ROWS.findIndex((row) => row.includes(letter))) as [
    number,
    number,
  ];
  return rowA >= 0 && rowB >= 0 && Math.abs(rowA - rowB) <= 1 &&
    Math.abs(KEY_ROWS[rowA]!.indexOf(a) - KEY_ROWS[rowB]!.indexOf(b)) <= 1;
}

/** The cost of the likeliest way to write `typed` for `meant` in at most `slips` slips, from their letters `i` and `j` on. */
export function keyboardCost(typed: string, meant: string, slips: number, i = 0, j = 0): number {
  while (i < typed.length && typed[i] === meant[j]) i++, j++;
  if (i === typed.length && j === meant.length) return 0;
  if (slips === 0) return Infinity;
  const wrote = typed[i], wanted = meant[j], costs: number[] = [];
  const add = (cost: number, skipTyped: number, skipMeant: number): number =>
    costs.push(cost + keyboardCost(typed, meant, slips - 1, i + skipTyped, j + skipMeant));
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
