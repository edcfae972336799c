const LONGEST_PIECE = 20;

/**
 * The likeliest ways to cut a string into two or more pieces, best first: `hisleft` gives `his`, `left`.
 * `logChance` scores a piece, and is `-Infinity` for what can't be one. A number is never cut.
 */
export function splits(
  text: string,
  logChance: (piece: string) => number,
  most = 2,
  maxPieces = Infinity,
): string[][] {
  const isDigit = (i: number): boolean => text.charCodeAt(i) >= 48 && text.charCodeAt(i) <= 57;
  const paths: { score: number; pieces: string[] }[][] = [[{ score: 0, pieces: [] }]];
  /** The fewest pieces among the paths to each place. */
  const fewest = [0];
  for (let end = 1; end <= text.length; end++) {
    const found: typeof paths[number] = paths[end] = [];
    fewest[end] = text.length + 1;
    if (end < text.length && isDigit(end - 1) && isDigit(end)) continue;
    const room = Math.min(maxPieces - (end === text.length ? 1 : 2), text.length);
    for (let start = Math.max(end - LONGEST_PIECE, +(end === text.length)); start < end; start++) {
      if (fewest[start]! > room) continue;
      const piece = text.slice(start, end), gain = logChance(piece);
      if (gain === -Infinity) continue;
      for (const { score, pieces } of paths[start]!) {
        if (pieces.length > room) continue;
        if (found.length === most && score + gain <= found[most - 1]!.score) break;
        let at = Math.min(found.length, most - 1);
        for (; at > 0 && found[at - 1]!.score < score + gain; at--) found[at] = found[at - 1]!;
        found[at] = { score: score + gain, pieces: [...pieces, piece] };
      }
    }
    for (const { pieces } of found) fewest[end] = Math.min(fewest[end]!, pieces.length);
  }
  return text === "" ? [] : paths[text.length]!.map(({ pieces }) => pieces);
}
