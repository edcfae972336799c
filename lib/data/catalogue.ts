import { oneOf } from "../base/errors.ts";
import type { LetterCase } from "./convention.ts";
import { type SourceFile, sourcesUnder } from "./sources.ts";

/** The names that `loadDataset` takes. */
export const DATASET_NAMES = [
  "sample",
  "twitter",
  "us-accidents",
  "us-accidents-1k",
  "maintnorm",
  "maintnorm-lower",
  "multilexnorm-en",
  "multilexnorm-de",
] as const;
/** The name of a dataset in the catalogue. */
export type DatasetName = typeof DATASET_NAMES[number];

/** The unlabelled material that may go with a dataset: running text, word lists, lists of pairs, word vectors. */
export const RESOURCE_KINDS = ["corpus", "words", "lexicon", "vectors"] as const;
/** One kind of unlabelled material. */
export type ResourceKind = typeof RESOURCE_KINDS[number];

/** What a dataset is like. Training goes by these, and never by its name. */
export interface DatasetTraits {
  /** Whether networks leave tokens with no letter alone, as the paper's do on tweets. By default, false. */
  readonly lettersOnly?: boolean;
  /** Whether its labels are spelt as Americans do. IHS_RD then downloads a list of variants. By default, false. */
  readonly american?: boolean;
  /** The dataset of the paper whose best embeddings Tables 5 to 7 use for it. By default, `australian`. */
  readonly counterpart?: "twitter" | "us" | "australian";
}

/** What is known of a dataset without downloading it. */
export interface CatalogueEntry extends DatasetTraits {
  /** What its texts are. */
  about: string;
  /** Who made it. */
  credit: string;
  /** The terms of its use. */
  licence: string;
  /** Whether its labels keep capitals. */
  case: LetterCase;
  /** Both sides are lower-cased on loading. */
  lowerCased?: boolean;
  /** Absent for the sample, which is part of the project. */
  files?: { train: SourceFile; dev?: SourceFile; test: SourceFile };
  /** The number of training documents; absent for the sample. */
  trainSize?: number;
  /** The files of its unlabelled material. */
  resources: Partial<Record<ResourceKind, SourceFile[]>>;
}

const WORDS: SourceFile[] = ["lexicons/scowl.american.70"];
const TWEET_RESOURCES: CatalogueEntry["resources"] = {
  corpus: sourcesUnder("unlabelled_tweets"),
  words: WORDS,
  lexicon: ["lexicons/emnlp_dict.txt", "lexicons/Test_Set_3802_Pairs.txt"],
};
const MINING_RESOURCES: CatalogueEntry["resources"] = { corpus: ["unlabelled_msha/msha.xlsx"], words: WORDS };

const US_ACCIDENTS = {
  credit: "Stewart, Liu and Cardell-Oliver",
  licence: "none stated",
  case: "lower",
  american: true,
  counterpart: "us",
  resources: MINING_RESOURCES,
} as const;
const MAINTNORM = {
  credit: "Bikaun, Hodkiewicz and Liu (2024)",
  licence: "MIT",
  files: {
    train: "maintnorm/combined/train.norm",
    dev: "maintnorm/combined/val.norm",
    test: "maintnorm/combined/test.norm",
  },
  trainSize: 9600,
  resources: MINING_RESOURCES,
} as const;
const MULTILEXNORM = {
  credit: "the MultiLexNorm teams (van der Goot et al. 2021)",
  licence: "CC BY-SA",
} as const;

/** What each dataset is, and where its files come from. */
export const CATALOGUE: Readonly<Record<DatasetName, CatalogueEntry>> = {
  "sample": {
    about: "Invented accident reports and work orders",
    credit: "this project; model-labelled",
    licence: "the project's",
    case: "lower",
    resources: {},
  },
  "twitter": {
    about: "English tweets of the WNUT 2015 shared task",
    credit: "Baldwin et al. (2015); labelled at IBM Research Australia",
    licence: "none stated; follow Twitter's and the shared task's guidelines",
    case: "lower",
    files: { train: "wnut2015/train_data.json", test: "wnut2015/test_truth.json" },
    trainSize: 2950,
    lettersOnly: true,
    american: true,
    counterpart: "twitter",
    resources: TWEET_RESOURCES,
  },
  "us-accidents": {
    ...US_ACCIDENTS,
    about: "US mine accident reports",
    files: { train: "us_accidents/train.txt", test: "us_accidents/test.txt" },
    trainSize: 9000,
  },
  "us-accidents-1k": {
    ...US_ACCIDENTS,
    about: "US mine accident reports, with a ninth of the paper's training data",
    files: { train: "us_accidents_sample/train.txt", test: "us_accidents/test.txt" },
    trainSize: 1000,
  },
  "maintnorm": { ...MAINTNORM, about: "Australian mining work orders, true-cased", case: "cased" },
  "maintnorm-lower": {
    ...MAINTNORM,
    about: "Australian mining work orders, lower-cased",
    case: "lower",
    lowerCased: true,
  },
  "multilexnorm-en": {
    ...MULTILEXNORM,
    about: "The WNUT 2015 tweets, relabelled",
    case: "lower",
    files: {
      train: "multilexnorm/en/train.norm",
      dev: "multilexnorm/en/dev.norm",
      test: "multilexnorm/en/test.norm",
    },
    trainSize: 2360,
    american: true,
    resources: TWEET_RESOURCES,
  },
  "multilexnorm-de": {
    ...MULTILEXNORM,
    about: "German tweets, scored on the development set since our pinned copy has no gold test set",
    case: "cased",
    files: { train: "multilexnorm/de/train.norm", test: "multilexnorm/de/dev.norm" },
    trainSize: 1628,
    resources: {},
  },
};

/** Narrows a name to one in the catalogue, or refuses it with the list. */
export function datasetName(name: string): DatasetName {
  return oneOf("dataset", name, DATASET_NAMES);
}
