/** The paper's claims, each as comparisons between two cells of its tables. */
import type { Settings } from "../../base/settings.ts";
import type { Interval } from "../../evaluation/bootstrap.ts";

/** A table's name and a variant of it, and a preset if that is what differs, with any departures from that. */
export type Side = readonly [
  table: string,
  variant: string,
  preset?: "cpu" | "paper",
  settings?: Partial<Settings>,
];

/** A difference between two cells that a claim predicts. */
export interface Comparison {
  /** Says which side is taken from which. */
  label: string;
  /** The second is taken from the first. */
  sides: readonly [Side, Side];
  /** Where the claim puts the first side's score less the second's. */
  claimed: Interval;
  /** Those that the claim is made of. */
  datasets: readonly string[];
  /** The published difference on each dataset that has one. By default, it is that of the two cells. */
  published?: Readonly<Record<string, number>>;
  /** Where a claim says several things, the one that this tests. Each has its own verdict. */
  part?: string;
  /** Those things of ours, such as `ELMo`, that it rests on and that are too small to speak for the authors'. */
  tooSmall?: readonly string[];
}

/** Something that the paper says, in a form that can be tested. */
export interface Claim {
  /** As `claimTable` takes it. */
  name: string;
  /** The claim in words. */
  statement: string;
  /** It holds if all of these do. */
  comparisons: readonly Comparison[];
}

/** Each of a claim's comparisons on each of its datasets, a dataset at a time. */
export function comparisonsOf({ comparisons }: Claim): { comparison: Comparison; dataset: string }[] {
  return comparisons.flatMap((comparison) => comparison.datasets.map((dataset) => ({ comparison, dataset })))
    .sort((a, b) => ALL.indexOf(a.dataset) - ALL.indexOf(b.dataset));
}

const TWITTER = ["twitter"], US = ["us-accidents-1k"], BOTH = [...TWITTER, ...US];
const MAINTNORM = ["maintnorm-lower"], ALL = [...BOTH, ...MAINTNORM];

// The paper calls gaps of up to 0.014 little, and its smallest gap that it calls significantly worse is 0.05.
const ABOUT_EQUAL = { low: -0.02, high: 0.02 };
const EQUAL = { low: -0.01, high: 0.01 };
const NO_WORSE = { low: -0.01, high: Infinity }, HARDLY_WORSE = { low: -0.02, high: Infinity };
const BETTER = { low: 0, high: Infinity };
const MUCH_BETTER = { low: 0.05, high: Infinity };
/** The smallest gain that the paper credits to the flagger is 0.008. */
const NO_BETTER = { low: -Infinity, high: 0.005 };

function compare(label: string, sides: Comparison["sides"], claimed: Interval, datasets = BOTH): Comparison {
  return { label, sides, claimed, datasets };
}

const within = (table: string, first: string, second: string): Comparison["sides"] => [
  [table, first],
  [table, second],
];

/** Gives each comparison the part of a claim that it tests. */
const part = (part: string, ...comparisons: Comparison[]): Comparison[] =>
  comparisons.map((comparison) => ({ ...comparison, part }));

/** The columns of Table 5, and what of ours is far smaller in each than in the paper. */
const EMBEDDINGS = {
  random: { label: "random", tooSmall: [] },
  word2vec: { label: "Word2Vec", tooSmall: ["corpora"] },
  fasttext: { label: "FastText", tooSmall: ["corpora"] },
  elmo: { label: "ELMo", tooSmall: ["ELMo", "corpora"] },
  bert: { label: "BERT", tooSmall: ["BERT's pre-training"] },
};
type Column = keyof typeof EMBEDDINGS;

function inTable5(first: Column, second: Column, claimed: Interval, datasets: string[]): Comparison {
  const [a, b] = [EMBEDDINGS[first], EMBEDDINGS[second]];
  return {
    ...compare(`${a.label} − ${b.label}`, within("table5", first, second), claimed, datasets),
    tooSmall: [...new Set([...a.tooSmall, ...b.tooSmall])],
  };
}

const UNSCALED: Side = ["controls", "cooccurrence-unscaled"], { tooSmall: SMALL_ELMO } = EMBEDDINGS.elmo;

/** The paper's claims. Notebook 10 knows each by its place here, from 1. */
export const CLAIMS: readonly Claim[] = [
  {
    name: "distribution",
    statement: "The choice of random distribution hardly matters",
    comparisons: [
      compare("normal − uniform", within("table3", "normal-learned", "uniform-learned"), ABOUT_EQUAL),
      compare("normal − Cauchy", within("table3", "normal-learned", "cauchy-learned"), ABOUT_EQUAL),
    ],
  },
  {
    name: "freezing",
    statement: "Freezing the vectors makes no difference",
    comparisons: [
      compare(
        "learned − frozen, normal",
        within("table3", "normal-learned", "normal-frozen"),
        EQUAL,
        TWITTER,
      ),
      compare("learned − frozen, Cauchy", within("table3", "cauchy-learned", "cauchy-frozen"), EQUAL, US),
    ],
  },
  {
    name: "cooccurrence",
    statement: "Co-occurrence vectors are much worse than random ones",
    // The authors do not scale their vectors, so the published difference belongs beside our unscaled ones.
    comparisons: [{
      ...compare("random − co-occurrence, unscaled", [["table5", "random"], UNSCALED], MUCH_BETTER),
      published: { "twitter": 0.8022 - 0.6585, "us-accidents-1k": 0.8378 - 0.7677 },
    }],
  },
  {
    name: "random",
    statement: "Random vectors match the pre-trained ones, and win where look-alike measurements abound",
    comparisons: [
      ...part(
        "Random vectors match the pre-trained ones",
        ...(["word2vec", "fasttext", "elmo"] as const).map((other) =>
          inTable5("random", other, HARDLY_WORSE, TWITTER)
        ),
      ),
      ...part(
        "Random vectors win where look-alike measurements abound",
        inTable5("random", "elmo", BETTER, US),
      ),
    ],
  },
  {
    name: "context",
    statement: "ELMo beats BERT, and context is the reason",
    comparisons: [
      ...part("ELMo beats BERT on Twitter", inTable5("elmo", "bert", BETTER, TWITTER)),
      ...part("ELMo gains from context", {
        ...compare("ELMo's mix − its layer 0", within("controls", "elmo", "elmo-layer0"), BETTER),
        tooSmall: SMALL_ELMO,
      }),
    ],
  },
  {
    name: "self",
    statement: "<SELF> is essential",
    comparisons: [compare("with − without", [["table5", "random"], ["table6", "random"]], MUCH_BETTER)],
  },
  {
    name: "words",
    statement: "Words beat characters",
    comparisons: [
      compare("words − characters", within("table7", "word", "char"), BETTER),
      compare(
        "the same, with dictionary and flagger",
        within("table7", "word-flagger", "char-flagger"),
        BETTER,
      ),
    ],
  },
  {
    name: "post-processing",
    statement: "The dictionary always helps; the flagger helps only the character model",
    comparisons: [
      ...part(
        "The dictionary always helps",
        compare("dictionary's gain, words", within("table7", "word-dictionary", "word"), BETTER),
        compare("dictionary's gain, characters", within("table7", "char-dictionary", "char"), BETTER),
      ),
      ...part(
        "The flagger helps the character model",
        compare("flagger's gain, characters", within("table7", "char-flagger", "char-dictionary"), BETTER),
      ),
      ...part(
        "The flagger does not help the word model",
        compare("flagger's gain, words", within("table7", "word-flagger", "word-dictionary"), NO_BETTER),
      ),
    ],
  },
  {
    name: "deep-systems",
    statement: "The model beats the earlier deep systems on Twitter",
    // Table 9's published figure for the model is by another metric than these, and is the one that it compares.
    comparisons: [
      {
        ...compare(
          "Bi-GRU − Deep Contextual LSTM",
          within("table9", "word-gru", "contextual-lstm"),
          BETTER,
          TWITTER,
        ),
        published: { twitter: 0.8252 - 0.8175 },
        tooSmall: ["ELMo", "rivals"],
      },
      {
        ...compare("Bi-GRU − Deep Encoding", within("table9", "word-gru", "deep-encoding"), BETTER, TWITTER),
        published: { twitter: 0.8252 - 0.8149 },
        tooSmall: ["ELMo", "rivals"],
      },
    ],
  },
  {
    name: "elmo",
    statement: "ELMo is the best of the pre-trained embeddings",
    comparisons: [
      inTable5("elmo", "word2vec", BETTER, ALL),
      inTable5("elmo", "fasttext", BETTER, ALL),
      inTable5("elmo", "bert", BETTER, [...TWITTER, ...MAINTNORM]),
      // Here the paper says that they tie.
      inTable5("elmo", "bert", NO_WORSE, US),
    ],
  },
];

/** What the paper does not ask, tested in the same way. */
export const QUESTIONS: readonly Claim[] = [
  {
    name: "scaling",
    statement: "Scaled to one length, co-occurrence vectors are about as good as random ones",
    comparisons: [
      {
        ...compare("random − co-occurrence", within("table5", "random", "cooccurrence"), ABOUT_EQUAL),
        published: {},
      },
    ],
  },
  {
    name: "layer0",
    statement: "ELMo's layer 0, which the authors' code uses, beats FastText",
    comparisons: [
      {
        ...compare("layer 0 − FastText", [["controls", "elmo-layer0"], ["table5", "fasttext"]], BETTER),
        tooSmall: SMALL_ELMO,
      },
    ],
  },
  {
    name: "lookup",
    statement: "The model beats a lookup table",
    comparisons: [
      compare("Bi-GRU − lookup", within("table7", "word", "lookup"), BETTER),
      compare("with the dictionary − lookup", within("table7", "word-dictionary", "lookup"), BETTER),
    ],
  },
  {
    name: "preset",
    statement: "The small cpu preset scores about as the paper's full size does",
    comparisons: [
      compare(
        "paper preset − cpu preset",
        [["table3", "normal-learned", "paper"], ["table3", "normal-learned", "cpu"]],
        ABOUT_EQUAL,
        TWITTER,
      ),
      compare(
        "the same, both without 15% of the tweets",
        [["table3", "normal-learned", "paper", { refit: false }], ["controls", "stopping", "cpu"]],
        ABOUT_EQUAL,
        TWITTER,
      ),
    ],
  },
];
