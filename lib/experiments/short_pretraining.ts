/** The paper pre-trains for days. These sizes take minutes, for a GPU that is had only briefly. */
import type { Settings } from "../base/settings.ts";
import type { RunRequest } from "./store.ts";

/** At the `paper` preset: the paper's own pre-training, or the short one that `lexnorm queue` does. */
export type Pretraining = "full" | "short";

interface Size {
  settings: Settings;
  /** For a table's notes. */
  about: string;
}

/** ELMo's is the `cpu` preset's recipe, step for step, at twice its width and twice its tokens a step. */
const SIZES = new Map<unknown, Size>([
  ["word2vec", { settings: { "embedding.epochs": 3 }, about: "Word2Vec makes 3 passes (the paper's: 50)" }],
  ["fasttext", { settings: { "embedding.epochs": 3 }, about: "FastText makes 3 passes (the paper's: 50)" }],
  ["elmo", {
    settings: {
      "embedding.tokens": 8_000_000,
      "embedding.batchTokens": 1600,
      "embedding.rate": 0.003,
      "embedding.dropout": 0,
      "embedding.filters": 256,
      "embedding.vocabulary": 10_000,
      "embedding.samples": 600,
    },
    about: "ELMo is 512 wide, with 256 filters, and reads at most 8 million tokens (the paper's: 50 passes)",
  }],
  ["bert", {
    settings: { "embedding.tokens": 1_000_000 },
    about: "BERT trains on for at most 1 million tokens (the paper's: 5 passes)",
  }],
]);

/** The request with short pre-training, and that size in words. Undefined where there is none to shorten. */
export function shortened(run: RunRequest): { run: RunRequest; about: string } | undefined {
  const size = run.preset?.toLowerCase() === "paper" ? SIZES.get(run.embedding) : undefined;
  return size && { run: { ...run, settings: { ...size.settings, ...run.settings } }, about: size.about };
}
