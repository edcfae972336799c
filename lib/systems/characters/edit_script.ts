/** The classes of `contextual-lstm`: ways to edit a token, which carry over from one token to another. */

/** At a place in the token, counted in characters: remove this many, and write this text. */
export type EditStep = [at: number, removed: number, text: string];

/**
 * The fewest insertions, deletions and substitutions that turn `token` into `label`, with neighbours joined.
 *
 * ```ts
 * console.assert(applyScript("walkin", editScript("talkin", "talking")) === "walking");
 * ```
 */
export function editScript(token: string, label: string): EditStep[] {
  const from = [...token], to = [...label], width = to.length + 1;
  // The distance between what is left of each, so that the walk below matches as early as it can.
  const rest = new Uint32Array((from.length + 1) * width);
  const left = (i: number, j: number): number => rest[i * width + j]!;
  for (let i = from.length; i >= 0; i--) {
    for (let j = to.length; j >= 0; j--) {
      rest[i * width + j] = i === from.length || j === to.length
        ? from.length - i + to.length - j
        : Math.min(left(i + 1, j + 1) + Number(from[i] !== to[j]), left(i + 1, j) + 1, left(i, j + 1) + 1);
    }
  }
  const steps: EditStep[] = [];
  for (let i = 0, j = 0; left(i, j) > 0;) {
    if (from[i] === to[j]) {
      i++, j++;
      continue;
    }
    const helps = (down: number, across: number): boolean =>
      i + down <= from.length && j + across <= to.length && left(i + down, j + across) < left(i, j);
    const [removed, written] = helps(0, 1) ? [0, 1] : helps(1, 0) ? [1, 0] : [1, 1];
    let last = steps.at(-1);
    if (!last || last[0] + last[1] < i) steps.push(last = [i, 0, ""]);
    last[1] += removed;
    if (written) last[2] += to[j++];
    i += removed;
  }
  return steps;
}

/** What a script makes of a token; undefined if it reaches past the token's end. */
export function applyScript(token: string, script: readonly EditStep[]): string | undefined {
  const characters = [...token];
  if (script.some(([at, removed]) => at + removed > characters.length)) return undefined;
  for (const [at, removed, text] of script.toReversed()) characters.splice(at, removed, text);
  return characters.join("");
}
