/** A word-level tagger with the reader's own layers between the embedding and the labels. */
import { sum } from "../../base/collections.ts";
import { LexnormError } from "../../base/errors.ts";
import type { Settings, SettingTable } from "../../base/settings.ts";
import type { Tensor2D } from "../../engine/tf.ts";
import type { Parameters } from "../../nn/parameters.ts";
import type { System } from "../../systems/system.ts";
import type { Encoder } from "../../systems/word_gru/model.ts";
import { suitedTo, TAGGER_SETTINGS, type TaggerSettings } from "../../systems/word_gru/settings.ts";
import { taggerSystem } from "../../systems/word_gru/system.ts";
import { type Definition, identityOf, settingsLike } from "./definition.ts";

/** What {@link defineEncoder} takes. */
export interface EncoderDefinition<S extends Settings> extends Definition {
  /** Settings of its own, with their defaults. One of the training loop's, such as `rate`, gets a new default. */
  settings?: S;
  /** Makes the layers, for vectors of `inputs` numbers. All weights must come from `parameters`. */
  build(parameters: Parameters, inputs: number, settings: S): Encoder<Tensor2D>;
}

/**
 * A system that is the paper's model with your encoder in place of the Bi-GRU. The embedding, the labels, the loss and
 * the training loop stay ours.
 *
 * ```ts
 * const noContext = defineEncoder({
 *   name: "no-context",
 *   build(parameters, inputs) {
 *     const layer = linear(parameters, "hidden", [inputs, 64]);
 *     return { width: 64, encode: (vectors) => tf.tanh(layer(vectors)) };
 *   },
 * });
 * using model = await trainModel("sample", { system: noContext, preset: "quick", settings: { epochs: 1 } });
 * ```
 */
export function defineEncoder<S extends Settings>(definition: EncoderDefinition<S>): System {
  const identity = identityOf(definition), own = settingsLike(definition.settings);
  const shared = Object.entries(definition.settings ?? {}).filter(([key]) => key in TAGGER_SETTINGS);
  return taggerSystem<TaggerSettings>({
    ...identity,
    settings: { ...own, ...TAGGER_SETTINGS } as SettingTable<TaggerSettings>,
    defaultEmbedding: "normal",
    tuned: (task) => ({ ...suitedTo(task), ...Object.fromEntries(shared) }),
    encoder(parameters, inputs, settings) {
      const encoder = definition.build(parameters, inputs, settings as Settings as S);
      if (!Number.isInteger(encoder?.width) || typeof encoder.encode !== "function") {
        throw new LexnormError(
          `The \`build\` of ${identity.name} must return a \`width\` and an \`encode\`.`,
        );
      }
      return {
        width: encoder.width,
        encode(rows, lengths, noise) {
          const states = encoder.encode(rows.dense(), lengths, noise), wanted = [sum(lengths), encoder.width];
          if (states?.constructor === Object && "project" in states) return states;
          const shape = (states as Tensor2D | undefined)?.shape?.join(", ");
          if (shape === wanted.join(", ")) return states;
          throw new LexnormError(
            `The encoder ${identity.name} must give a tensor of shape [${
              wanted.join(", ")
            }], a row of its width ` +
              `for each token, and gave ${shape === undefined ? "no tensor" : `[${shape}]`}.`,
          );
        },
      };
    },
  });
}
