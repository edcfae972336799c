/** Jin's part-of-speech features of a candidate in its place. */
import { EDGE, type Ngrams } from "../../learn/ngrams.ts";
import { partsOfSpeech } from "../../text/part_of_speech.ts";

/** How many tokens on each side the tagger reads. */
const WINDOW = 3;

/**
 * For each label that token `i` might take: the tag before it, its own first tag, and how much likelier the tags
 * around it become than with the first label. Tags are numbered by `tags`, a bigram model of canonical text's tags.
 */
export function tagFeatures(
  tokens: readonly string[],
  i: number,
  labels: readonly string[],
  tags: Ngrams,
): number[][] {
  const before = tokens.slice(Math.max(i - WINDOW, 0), i), after = tokens.slice(i + 1, i + 1 + WINDOW);
  const tagged = labels.map((label) => {
    const words = label.split(" ").filter(Boolean);
    const ids = partsOfSpeech([...before, ...words, ...after].map((word) => word.toLowerCase())).map((tag) =>
      tags.idOf(tag)
    );
    const near = [EDGE, ...ids, EDGE].slice(before.length, before.length + words.length + 2);
    const fit = near.slice(1).reduce((total, id, k) => total + tags.logChance(near[k]!, id), 0) /
      (near.length - 1);
    return { previous: near[0]!, own: words.length > 0 ? near[1]! : EDGE, fit };
  });
  return tagged.map(({ previous, own, fit }) => [previous, own, fit - tagged[0]!.fit]);
}
