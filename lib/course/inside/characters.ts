/** The character model's and the flagger's weights as plain arrays, beside what the library computes from them. */
import { LexnormError, quote } from "../../base/errors.ts";
import type { Convention } from "../../data/convention.ts";
import { type Tensor2D, tf } from "../../engine/tf.ts";
import type { Model } from "../../models/model.ts";
import type { Parameters } from "../../nn/parameters.ts";
import { Alphabet, LONGEST_TEXT, padded, PADDING } from "../../systems/characters/alphabet.ts";
import { charGruNetwork, type CharGruState } from "../../systems/characters/char_gru.ts";
import type { Network } from "../../systems/characters/network.ts";
import { flagger, flaggerNetwork, type FlaggerState } from "../../systems/post/flagger.ts";
import type { GruWeights } from "../toy_tagger.ts";
import { computed, gruOf, linearOf, type LinearWeights, type RecurrentPlace, rowsOf } from "./weights.ts";

/** A Bi-GRU over characters: what {@link insideSpeller} and {@link insideFlagger} show. */
export interface CharacterNetwork {
  /** The characters that it knows. The first is the empty one, which pads a token and ends a label. */
  alphabet: string[];
  /** The vectors of a token's characters. It refuses a token that the network would not be asked about. */
  vectorsOf(token: string): number[][];
  /** The vector of the padding. */
  padding: number[];
  /** The GRU that starts at the first character. */
  forward: GruWeights;
  /** The GRU that starts at the last. */
  backward: GruWeights;
  /** From the two states side by side to the scores. */
  output: LinearWeights;
  /**
   * The library's probabilities. The character model has a row over the alphabet for each of the 49 places that a
   * label and its end may take. The flagger has one row: "stays" and "changes".
   */
  chances(token: string): Promise<number[][]>;
}

interface Layout {
  places: Record<"forward" | "backward", Omit<RecurrentPlace, "hidden">>;
  build(parameters: Parameters, symbols: number): Network;
  /** What the network is given for a token of these symbols. */
  inputOf(symbols: number[]): number[];
}

function opened(
  state: CharGruState | FlaggerState,
  convention: Convention,
  layout: Layout,
): CharacterNetwork {
  const { weights, settings: { width, hidden, layers } } = state;
  if (layers !== 1) {
    throw new LexnormError(
      `Only a network of one layer can be opened, and this has ${layers}. Use the quick preset.`,
    );
  }
  const alphabet = new Alphabet(state.alphabet, convention), vectors = rowsOf(weights, "symbols", width);
  function symbolsOf(token: string): number[] {
    const symbols = alphabet.read(token);
    if (symbols) return symbols;
    throw new LexnormError(
      `The network is never asked about ${quote(token)}. Choose a word of 1 to ${LONGEST_TEXT} of the ` +
        `characters that it saw in training: ${state.alphabet.characters.join("").trim()}`,
    );
  }
  return {
    alphabet: ["", ...state.alphabet.characters],
    vectorsOf: (token) => symbolsOf(token).map((symbol) => vectors[symbol]!),
    padding: vectors[PADDING]!,
    forward: gruOf(weights, { ...layout.places.forward, hidden }),
    backward: gruOf(weights, { ...layout.places.backward, hidden }),
    output: linearOf(weights, "output"),
    async chances(token) {
      const input = layout.inputOf(symbolsOf(token));
      const chancesOf = (parameters: Parameters): Tensor2D[] => [
        tf.softmax(layout.build(parameters, alphabet.size).logits([input])),
      ];
      return (await computed(weights, chancesOf))[0]!;
    },
  };
}

/**
 * Opens up a `char-gru` model of one layer.
 *
 * ```ts ignore
 * const inside = await insideSpeller(await trainSystem("char-gru", "sample", { preset: "quick" }));
 * console.log(inside.alphabet);
 * ```
 */
export async function insideSpeller(model: Model): Promise<CharacterNetwork> {
  const { system } = model.info.config;
  if (system !== "char-gru") throw new LexnormError(`insideSpeller needs a char-gru model, not ${system}.`);
  const state = await model.normaliser.state() as CharGruState;
  return opened(state, model.convention, {
    places: { forward: { name: "forward0.0" }, backward: { name: "backward0.0" } },
    build: (parameters, symbols) => charGruNetwork(parameters, symbols, state.settings),
    inputOf: (symbols) => padded(symbols, LONGEST_TEXT + 1),
  });
}

/**
 * Opens up a model's flagger, if that has one layer.
 *
 * ```ts ignore
 * const inside = await insideFlagger(await trainSystem("lookup", "sample", { preset: "quick", flagger: true }));
 * console.log(await inside.chances("ee"));
 * ```
 */
export async function insideFlagger(model: Model): Promise<CharacterNetwork> {
  if (!model.flagger || (model.info.flagger ?? flagger.name) !== flagger.name) {
    throw new LexnormError("insideFlagger needs a model that was trained with { flagger: true }.");
  }
  const state = await model.flagger.state() as FlaggerState;
  return opened(state, model.convention, {
    places: { forward: { name: "gru.0" }, backward: { name: "gru.0", direction: 1 } },
    build: (parameters, symbols) => flaggerNetwork(parameters, symbols, state.settings),
    inputOf: (symbols) => symbols,
  });
}
