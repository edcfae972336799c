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
  const isDigit = (i: number): boolean => text[i]! >= "0" && text[i]! <= "9";
  const paths: { score: number; pieces: string[] }[][] = [[{ score: 0, pieces: [] }]];
  for (let end = 1; end <= text.length; end++) {
    const found: typeof paths[number] = paths[end] = [];
    if (end < text.length && isDigit(end - 1) && isDigit(end)) continue;
    for (let start = Math.max(end - LONGEST_PIECE, +(end === text.length)); start < end; start++) {
      const room = maxPieces - (end === text.length ? 1 : 2);
      if (!paths[start]!.some(({ pieces }) => pieces.length <= room)) continue;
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
  }
  return text === "" ? [] : paths[text.length]!.map(({ pieces }) => pieces);
}
