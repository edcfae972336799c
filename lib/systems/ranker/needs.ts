/** What a saved ranker needs of the code: its routes, its features, and the parts that read its counts. */
import { canonicalText } from "../../data/document.ts";
import { current, type Feature, feature } from "../../learn/features.ts";
import { firstNeeds, type Need, Provider } from "../../learn/needs.ts";
import { NgramCounter } from "../../learn/ngrams.ts";
import { PROBE, type Probe } from "../probe.ts";
import { Background, gramOf, LISTINGS, listingsOf } from "./background.ts";
import { countCases } from "./case_counts.ts";
import { CASE_FEATURES, type OfForm } from "./case_features.ts";
import { Caser } from "./casing.ts";
import { FEATURES } from "./columns.ts";
import type { Design } from "./design.ts";
import { FIRST_RELEASE } from "./first_release.ts";
import { Memory, remember, spansOf } from "./memory.ts";
import { Proposer } from "./propose.ts";
import { Reader } from "./reader.ts";
import { RowBuffer } from "./rows.ts";
import { type Route, ROUTES } from "./sources.ts";

/** What a ranker was trained with. The features are in the order of the trees' columns. */
export interface RankerNeeds {
  /** Its ways to find candidates. */
  routes: Need[];
  /** Of a candidate. */
  features: Need[];
  /** Of a way to write a label. Empty unless labels are cased. */
  caseFeatures: Need[];
  /** Other code that gives its counts their meaning. */
  parts: Need[];
}

const SHORTLIST = "shortlist";

type Part = Feature<() => (number | string)[]>;

/** Like the probe itself, never to be edited. */
const PROBE_SLANG = new Map([["fone", ["phone"]], ["so", ["shout out"]], ["ur", ["your", "you are"]]]);

function backgroundOf({ train, words, lexicons }: Probe): Background {
  const listings = listingsOf(words), counter = new NgramCounter([...listings.keys()]);
  for (const text of train.slice(2)) counter.add(canonicalText(text).toLowerCase().split(" ").map(gramOf));
  const corpus = counter.table();
  return new Background({
    corpus,
    capitals: Uint8Array.from(corpus.words, (word) => 9 * word.length),
    listings: Uint8Array.from(corpus.words, (word) => listings.get(word) ?? LISTINGS.absent),
    lexicons: lexicons.map((pairs) => new Map(pairs.map(([from, to]) => [from, [to]]))),
    slang: PROBE_SLANG,
  });
}

/** This code's routes, features and parts, each with its answers on a probe. */
export function rankerProviders(probe: Probe): {
  routes: Provider<Route>;
  features: Provider<Feature>;
  caseFeatures: Provider<Feature<OfForm>>;
  parts: Provider<Part>;
} {
  const background = backgroundOf(probe), memory = new Memory(remember(probe.train, background.data));
  const caseCounts = countCases(probe.train);
  const read = (routes: readonly Route[], features: readonly Feature[], shortlists = false) => {
    const reader = new Reader(
      new Proposer(background, memory, { routes, shortlists }),
      probe.convention,
      features,
    );
    const pages = probe.test.map(({ tokens }) => reader.page(tokens)), rows = new RowBuffer(features.length);
    const choices = pages.flatMap((page) => page.tokens.flatMap((_, i) => reader.choices(page, i, rows)));
    return { pages, choices, rows };
  };
  // Features are tried on the first release's candidates, so that a new route changes no signature.
  const firstRoutes = ROUTES.filter(({ name, version }) =>
    version === 1 && FIRST_RELEASE.routes.some(([first]) => first === name)
  );
  const { pages, rows } = read(firstRoutes, FEATURES), caseRows = new RowBuffer(CASE_FEATURES.length);
  // Those never come by the route of slang, so its own feature is tried with it too.
  const withSlang = read(
    [...firstRoutes, ROUTES.find(({ name }) => name === "slang")!],
    FEATURES.filter(({ name }) => name === "by slang"),
  );
  const columnOf = (each: Feature): number[] =>
    each.name === "by slang" ? withSlang.rows.column(0) : rows.column(FEATURES.indexOf(each));
  const caser = new Caser(caseCounts, background, CASE_FEATURES);
  const forms = probe.test.flatMap((document, d) =>
    spansOf(document).flatMap((span) =>
      caser.forms(pages[d]!, { ...span, label: span.label.toLowerCase() }, caseRows)
    )
  );
  const parts: Part[] = [
    feature("word keys", "how words are spelt in its counts", () => [
      ...memory.data.labels.keys(),
      ...probe.test.flatMap(({ tokens }) => tokens.map((token) => gramOf(token.toLowerCase()))),
      ...background.data.listings,
    ]),
    feature(
      "cue keys",
      "the same for its counts of cues",
      () => [...memory.data.cues.values()].flatMap((cues) => [...cues.keys()]),
    ),
    feature(
      "case keys",
      "the same for its counts of capitals",
      () => [...caseCounts].flatMap(([key, kinds]) => [key, ...kinds.keys()]),
    ),
    feature("written forms", "the ways to write a label", () => forms),
    feature(
      SHORTLIST,
      "which candidates are worth scoring",
      () => read(firstRoutes, [], true).choices.map(({ option }) => option.text),
    ),
  ];
  const candidatesBy = (route: Route): (number | string)[] =>
    read([route], []).choices.flatMap(({ option, end }) => [option.text, end]);
  return {
    routes: new Provider<Route>("the ranker's candidate source", ROUTES, candidatesBy),
    features: new Provider("the ranker's feature", FEATURES, columnOf),
    caseFeatures: new Provider(
      "the ranker's case feature",
      CASE_FEATURES,
      (each) => caseRows.column(CASE_FEATURES.indexOf(each)),
    ),
    parts: new Provider("the ranker's part", parts, ({ compute }) => compute()),
  };
}

let providers: ReturnType<typeof rankerProviders> | undefined;
const CASE_PARTS = ["case keys", "written forms"];

/** What a new model of this design stores. */
export function needsOf(design: Design, isCased: boolean): RankerNeeds {
  const { routes, features, caseFeatures, parts } = providers ??= rankerProviders(PROBE);
  return {
    routes: routes.needsOf(design.routes),
    features: features.needsOf(design.features),
    caseFeatures: caseFeatures.needsOf(isCased ? design.caseFeatures : []),
    parts: parts.needsOf(current(parts.items).filter(({ name }) => isCased || !CASE_PARTS.includes(name))),
  };
}

/** A model of the first release stored no needs, but they follow from its settings. */
export function firstReleaseNeeds(without: readonly string[], isCased: boolean): RankerNeeds {
  return {
    routes: firstNeeds(FIRST_RELEASE.routes, without),
    features: firstNeeds(FIRST_RELEASE.features, without),
    caseFeatures: firstNeeds(isCased ? FIRST_RELEASE.caseFeatures : []),
    parts: firstNeeds(FIRST_RELEASE.parts, isCased ? [] : ["cases"]),
  };
}

/** The design that a saved model was trained with. If this code can't give it, the model is refused. */
export function designFor(needs: RankerNeeds): Design {
  const { routes, features, caseFeatures, parts } = providers ??= rankerProviders(PROBE);
  parts.meet(needs.parts);
  return {
    routes: routes.meet(needs.routes),
    shortlists: needs.parts.some(({ name }) => name === SHORTLIST),
    features: features.meet(needs.features),
    caseFeatures: caseFeatures.meet(needs.caseFeatures),
  };
}
