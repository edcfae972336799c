/** The paper's classifier for BERT (section 5.3): one linear layer and a softmax over each token's frozen vector. */
import { real } from "../base/settings.ts";
import { dropout } from "../engine/kernels/dropout.ts";
import type { System } from "./system.ts";
import { suitedTo, TAGGER_SETTINGS, type TaggerSettings } from "./word_gru/settings.ts";
import { taggerSystem } from "./word_gru/system.ts";

export const bertFf: System = taggerSystem<TaggerSettings & { readonly dropout: number }>({
  name: "bert-ff",
  version: 1,
  settings: {
    // Section 5.1 trains both networks on one schedule.
    ...TAGGER_SETTINGS,
    dropout: real("the share of each vector's numbers dropped", { quick: 0, cpu: 0.4, paper: 0 }, [0, 0.95]),
  },
  defaultEmbedding: "bert",
  tuned: suitedTo,
  encoder: (_parameters, width, settings) => ({
    width,
    encode: (rows, _lengths, noise) => dropout(rows.dense(), settings.dropout, noise),
  }),
});
