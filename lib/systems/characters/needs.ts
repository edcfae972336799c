/** What a saved `contextual-lstm` needs of the code: the part-of-speech tagger, if it reads tags. */
import { firstNeeds, type Need, Provider } from "../../learn/needs.ts";
import { PROBE } from "../probe.ts";
import { taggerPart } from "../tagger_part.ts";

/** What the models of the first release, f1d2078, need. They stored no list of their own. Never edit it. */
const FIRST_RELEASE = firstNeeds([["tagger", 2696.106178]]);

const PARTS = new Provider("the LSTM's part", [taggerPart(PROBE)], ({ compute }) => compute());

/** What a new model that knows these tags stores. */
export const needsOf = (tags: readonly string[]): Need[] => PARTS.needsOf(tags.length > 0 ? PARTS.items : []);

/** Refuses a saved model whose tagger this code lacks, or has changed. */
export function checkNeeds({ tags, needs }: { tags: readonly string[]; needs?: Need[] }): void {
  PARTS.meet(needs ?? (tags.length > 0 ? FIRST_RELEASE : []));
}
