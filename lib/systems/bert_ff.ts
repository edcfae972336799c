/** The paper's classifier for BERT (section 5.3): one linear layer and a softmax over each token's frozen vector. */
import { real, type SettingTable } from "../base/settings.ts";
import { dropout } from "../engine/kernels/dropout.ts";
import type { System } from "./system.ts";
import { wordGru } from "./word_gru.ts";
import { type TaggerSettings, wordTagger } from "./word_tagger.ts";

// Section 5.1 trains both networks on one schedule.
const { hidden: _hidden, layers: _layers, ...shared } = wordGru.settings;

export const bertFf: System = wordTagger<TaggerSettings & { readonly dropout: number }>({
  name: "bert-ff",
  version: 1,
  settings: {
    ...shared as SettingTable<TaggerSettings>,
    dropout: real("the share of each vector's numbers dropped", { quick: 0, cpu: 0.4, paper: 0 }, [0, 0.95]),
  },
  defaultEmbedding: "bert",
  tuned: (task) => wordGru.tuned!(task),
  encoder: (_parameters, width, settings) => ({
    width,
    encode: (rows, _lengths, noise) => dropout(rows.dense(), settings.dropout, noise),
  }),
});
