/** The paper's claims, each as comparisons between two cells of its tables. */
import type { Interval } from "../../evaluation/bootstrap.ts";

/** A table's name and a variant of it, and a preset if that is what differs. */
export type Side = readonly [table: string, variant: string, preset?: "cpu" | "paper"];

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
  /** The published difference on each dataset, where it is not that of the two cells. */
  published?: Readonly<Record<string, number>>;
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
    .sort((a, b) => a.dataset.localeCompare(b.dataset));
}

const TWITTER = ["twitter"], US = ["us-accidents-1k"], BOTH = [...TWITTER, ...US];

// The paper calls gaps of up to 0.014 little, and its smallest gap that it calls significantly worse is 0.05.
const ABOUT_EQUAL = { low: -0.02, high: 0.02 };
const EQUAL = { low: -0.01, high: 0.01 };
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

/** The paper's nine claims, in the order of its sections. */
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
    comparisons: [
      compare("random − co-occurrence", within("table5", "random", "cooccurrence"), MUCH_BETTER),
      compare(
        "random − co-occurrence, unscaled",
        [["table5", "random"], ["controls", "cooccurrence-unscaled"]],
        MUCH_BETTER,
      ),
    ],
  },
  {
    name: "random",
    statement: "Random vectors match the pre-trained ones, and win where look-alike measurements abound",
    comparisons: [
      ...[["word2vec", "Word2Vec"], ["fasttext", "FastText"], ["elmo", "ELMo"]].map(([variant, name]) =>
        compare(`random − ${name}`, within("table5", "random", variant!), { ...BETTER, low: -0.02 }, TWITTER)
      ),
      compare("random − ELMo", within("table5", "random", "elmo"), BETTER, US),
    ],
  },
  {
    name: "context",
    statement: "ELMo beats BERT, and context is the reason",
    comparisons: [
      compare("ELMo − BERT", within("table5", "elmo", "bert"), BETTER, TWITTER),
      compare("ELMo's mix − its layer 0", within("controls", "elmo", "elmo-layer0"), BETTER),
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
      compare("dictionary's gain, words", within("table7", "word-dictionary", "word"), BETTER),
      compare("dictionary's gain, characters", within("table7", "char-dictionary", "char"), BETTER),
      compare("flagger's gain, characters", within("table7", "char-flagger", "char-dictionary"), BETTER),
      compare("flagger's gain, words", within("table7", "word-flagger", "word-dictionary"), NO_BETTER),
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
      },
      {
        ...compare("Bi-GRU − Deep Encoding", within("table9", "word-gru", "deep-encoding"), BETTER, TWITTER),
        published: { twitter: 0.8252 - 0.8149 },
      },
    ],
  },
];

/** What the paper does not ask, tested in the same way. */
export const QUESTIONS: readonly Claim[] = [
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
    ],
  },
];
