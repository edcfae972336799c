/** ELMo as an embedding: its settings, its cached pre-training, and its reader. The model is in language_model.ts. */
import { type Monitor, tick } from "../../base/monitor.ts";
import { choice, real, type SettingTable, whole } from "../../base/settings.ts";
import { tf } from "../../engine/tf.ts";
import { groupsUpTo } from "../../nn/classify.ts";
import { Parameters } from "../../nn/parameters.ts";
import { ContextualEmbedding, type ContextualState, type Layers, type Reader } from "../contextual.ts";
import type { EmbeddingKind, Words } from "../embedding.ts";
import { budgetSettings } from "../language_pretraining.ts";
import { corpusOf, pretrained } from "../pretraining.ts";
import { LanguageModel } from "./language_model.ts";
import { type ElmoPretraining, type PretrainedElmo, pretrainElmo } from "./pretrain.ts";

const TOKENS_A_READING = 2000;

type Layer = "mix" | "0" | "1" | "2";
type State = PretrainedElmo & { layer: Layer };

const SETTINGS: SettingTable<ElmoPretraining & { layer: Layer }> = {
  layer: choice("a learned mix of the three layers, or one alone; 0 ignores context", "mix", [
    "mix",
    "0",
    "1",
    "2",
  ]),
  width: whole("units in each LSTM; a token's vector is twice this", { quick: 32, cpu: 256, paper: 512 }, [
    4,
    4096,
  ]),
  filters: whole("convolution filters over characters", { quick: 64, cpu: 256, paper: 2048 }, [8, 8192]),
  vocabulary: whole("words that the language models predict", { quick: 1000, cpu: 10_000, paper: 100_000 }, [
    1,
    1e6,
  ]),
  samples: whole("rival words drawn for a step's softmax", { quick: 100, cpu: 600, paper: 8192 }, [
    1,
    100_000,
  ]),
  dropout: real("the share of numbers dropped in pre-training", { quick: 0, cpu: 0, paper: 0.1 }, [0, 0.95]),
  ...budgetSettings({
    epochs: { quick: 3, cpu: 10, paper: 50 },
    tokens: { quick: 40_000, cpu: 4_000_000, paper: 0 },
    batchTokens: { quick: 300, cpu: 800, paper: 5000 },
    rate: { quick: 0.02, cpu: 0.003, paper: 0.001 },
  }),
};

function elmoReader(state: State): Reader<State> {
  const model = new LanguageModel(new Parameters(state.weights), state.shape), width = 2 * state.shape.width;
  const chosen = state.layer === "mix" ? [0, 1, 2] : [Number(state.layer)];
  return {
    width,
    depth: chosen.length,
    artefacts: state.report,
    async read(documents: readonly Words[], monitor: Monitor): Promise<Layers[]> {
      const read: Layers[] = [];
      for (const group of groupsUpTo(documents, TOKENS_A_READING, ({ length }) => length + 1)) {
        const tensors = tf.tidy(() => model.layers(group).filter((_, i) => chosen.includes(i)));
        const layers = await Promise.all(tensors.map((tensor) => tensor.data<"float32">()));
        tf.dispose(tensors);
        let end = 0;
        for (const { length } of group) {
          end += length * width;
          read.push(layers.map((rows) => rows.slice(end - length * width, end)));
        }
        await tick(monitor, {
          task: "Running ELMo",
          done: read.length,
          total: documents.length,
          unit: "documents",
        });
      }
      return read;
    },
    state: () => state,
    dispose: () => model.parameters.dispose(),
  };
}

export const elmo: EmbeddingKind<ElmoPretraining & { layer: Layer }, ContextualState<State>> = {
  name: "elmo",
  version: 1,
  settings: SETTINGS,
  uses: () => ["corpus"],
  async build(job) {
    const { monitor, settings: { layer, ...settings } } = job, corpus = await corpusOf(job);
    const model = await pretrained(
      { name: elmo.name, version: elmo.version, corpus: corpus.checksum, settings },
      monitor,
      async (checkpoints) => await pretrainElmo(await corpus.documents(), settings, { monitor, checkpoints }),
    );
    return await ContextualEmbedding.of(elmoReader({ ...model, layer }), job);
  },
  restore: (state) => Promise.resolve(new ContextualEmbedding(elmoReader(state.reader), state)),
};
