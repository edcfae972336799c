/** A tagger as a system: what trains it, and what opens a saved one. The network itself is in `model.ts`. */
import { withNeutral } from "../../base/settings.ts";
import { embeddingNamed } from "../../embeddings/registry.ts";
import { Parameters } from "../../nn/parameters.ts";
import { trainInRounds } from "../rounds.ts";
import type { System } from "../system.ts";
import { LabelSet } from "./label_set.ts";
import { biGru } from "./model.ts";
import { GRU_SETTINGS, type GruSettings, suitedTo, type TaggerSettings } from "./settings.ts";
import { type TaggerDesign, type TaggerState, WordTagger } from "./tagger.ts";
import { trainTagger } from "./train.ts";

/** The system that trains a tagger of this design. */
export function taggerSystem<S extends TaggerSettings>(design: TaggerDesign<S>): System<S, TaggerState<S>> {
  return {
    ...design,
    needsBackend: () => true,
    async train(job) {
      const { search, artefacts, ...trained } = await trainInRounds(
        job,
        (round) => trainTagger(design, round),
        ({ normaliser }) => normaliser.dispose(),
      );
      return { ...trained, artefacts: async () => ({ ...await artefacts(), ...search && { search } }) };
    },
    async restore({ classes, weights, embedding: { name, state }, ...stored }, convention, context) {
      const settings = withNeutral(design.settings, stored.settings);
      const embedding = await (context?.embedding ?? embeddingNamed(name)).restore(state);
      const labels = new LabelSet(convention, settings, classes), parameters = new Parameters(weights);
      return new WordTagger(
        design,
        { settings, labels, embedding, embeddingName: name },
        parameters,
        convention,
      );
    },
  };
}

/** The paper's model. */
export const wordGru: System = taggerSystem<GruSettings>({
  name: "word-gru",
  version: 1,
  settings: GRU_SETTINGS,
  defaultEmbedding: "normal",
  tuned: suitedTo,
  encoder: (parameters, inputs, settings) =>
    biGru(parameters, { ...settings, inputs, directions: settings.directions === 1 ? 1 : 2 }),
});
