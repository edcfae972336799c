/** What a saved `jin` needs of the code: its features, its way to find candidates, and the part-of-speech tagger. */
import { countLabels } from "../../data/label_counts.ts";
import { type Feature, feature } from "../../learn/features.ts";
import { type FirstNeed, firstNeeds, type Need, Provider } from "../../learn/needs.ts";
import { countNgrams } from "../../learn/ngrams.ts";
import { PROBE, type Probe } from "../probe.ts";
import { taggerPart } from "../tagger_part.ts";
import { JinCandidates } from "./candidates.ts";
import { describe, JIN_FEATURES, type JinFeature, needsTags } from "./features.ts";
import { tagsOf } from "./tag_fits.ts";

/** What a `jin` was trained with. */
export interface JinNeeds {
  /** In the order of the forest's columns. */
  features: Need[];
  /** The other code that it depends on. */
  parts: Need[];
}

/** What the models of the first release, f1d2078, need. They stored no list of their own. Never edit it. */
const FIRST_RELEASE: Record<keyof JinNeeds, FirstNeed[]> = {
  features: [
    ["support", 222.71211],
    ["confidence", 36.739509],
    ["similarity", 73.966788],
    ["token length", 256.971126],
    ["label length", 249.4048],
    ["letters gained", 12.6653],
    ["tag before", 270.293513, "tags"],
    ["own tag", 244.735422, "tags"],
    ["tag gain", 10.140984, "tags"],
  ],
  parts: [
    ["candidates", 6165.575586],
    ["tagger", 2696.106178, "tags"],
  ],
};

type Part = Feature<() => string[]>;

/** This code's features and parts, each with its answers on a probe. The tagger loads only if one of them needs it. */
export function jinProviders(
  probe: Probe,
): { features: Provider<JinFeature>; parts: Provider<Part> } {
  const { train, test, convention } = probe;
  const candidates = new JinCandidates(countLabels(train, convention.case), convention.case);
  const valuesOf = (each: JinFeature): number[] => {
    const tags = needsTags(each) ? countNgrams(train.map(tagsOf)) : undefined;
    return test.flatMap(({ tokens }) =>
      describe(tokens, { candidates, features: [each], convention, tags }).flat()
    )
      .flatMap(({ features }) => features);
  };
  const parts: Part[] = [
    feature(
      "candidates",
      "the labels that a token may take",
      () =>
        test.flatMap(({ tokens }) => tokens.flatMap((token) => candidates.of(token))).map(({ label }) =>
          label
        ),
    ),
    taggerPart(probe),
  ];
  return {
    features: new Provider("Jin's feature", JIN_FEATURES, valuesOf),
    parts: new Provider("Jin's part", parts, ({ compute }) => compute()),
  };
}

let providers: ReturnType<typeof jinProviders> | undefined;

/** What a new model with these features stores. */
export function needsOf(chosen: readonly JinFeature[]): JinNeeds {
  const { features, parts } = providers ??= jinProviders(PROBE);
  const used = parts.items.filter(({ name }) => name !== "tagger" || chosen.some(needsTags));
  return { features: features.needsOf(chosen), parts: parts.needsOf(used) };
}

export function firstReleaseNeeds(withTags: boolean): JinNeeds {
  const without = withTags ? [] : ["tags"];
  return {
    features: firstNeeds(FIRST_RELEASE.features, without),
    parts: firstNeeds(FIRST_RELEASE.parts, without),
  };
}

/** The features that a saved model was trained with. If this code can't give them, the model is refused. */
export function featuresFor(needs: JinNeeds): JinFeature[] {
  const { features, parts } = providers ??= jinProviders(PROBE);
  parts.meet(needs.parts);
  return features.meet(needs.features);
}
