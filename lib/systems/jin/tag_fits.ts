/** How a candidate's parts of speech fit its place. */
import { canonicalText, type LabelledDocument } from "../../data/document.ts";
import { EDGE, type Ngrams } from "../../learn/ngrams.ts";
import { partsOfSpeech } from "../../text/part_of_speech.ts";

/** How many tokens on each side the tagger reads. */
const WINDOW = 3;

/** Tags are given by their ids in a bigram model of tags. */
export interface TagFit {
  previous: number;
  /** The label's first tag. */
  own: number;
  /** How much likelier the tags round it are than with the token as it stands. */
  gain: number;
}

/** The parts of speech of a document's labels. */
export function tagsOf(document: LabelledDocument): string[] {
  return partsOfSpeech(canonicalText(document).toLowerCase().split(" "));
}

/** The fit of each label that token `i` might take. The first label is the token. */
export function tagFits(
  tokens: readonly string[],
  i: number,
  labels: readonly string[],
  tags: Ngrams,
): TagFit[] {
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
  return tagged.map(({ previous, own, fit }) => ({ previous, own, gain: fit - tagged[0]!.fit }));
}
