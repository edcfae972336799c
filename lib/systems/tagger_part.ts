import { type Feature, feature } from "../learn/features.ts";
import { partsOfSpeech } from "../text/part_of_speech.ts";
import type { Probe } from "./probe.ts";

/** The part-of-speech tagger as something that a saved model needs, with its answers on a probe. */
export const taggerPart = ({ test }: Probe): Feature<() => string[]> =>
  feature(
    "tagger",
    "wink-pos-tagger's parts of speech",
    () => test.flatMap(({ tokens }) => partsOfSpeech(tokens)),
  );
