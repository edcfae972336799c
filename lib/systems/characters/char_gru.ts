/** The paper's model over the characters of one token: sections 3 and 6.2. Position i predicts character i. */
import { range } from "../../base/collections.ts";
import { real, type SettingTable, whole } from "../../base/settings.ts";
import type { Convention } from "../../data/convention.ts";
import type { Document } from "../../data/document.ts";
import { dropout } from "../../engine/kernels/dropout.ts";
import { takeRows } from "../../engine/kernels/take_rows.ts";
import { type Tensor2D, tf } from "../../engine/tf.ts";
import { linear, recurrent } from "../../nn/layers.ts";
import { Parameters, type Weights } from "../../nn/parameters.ts";
import { type NetworkSettings, trainingSettings } from "../../nn/training_settings.ts";
import { type Edit, editsOf, type Verdict } from "../edit.ts";
import { TrainedNormaliser } from "../normaliser.ts";
import type { System } from "../system.ts";
import { Alphabet, type AlphabetState, LONGEST_TEXT, padded, PADDING } from "./alphabet.ts";
import { spellingOf } from "./answers.ts";
import { answersByToken, TOKEN_SETTINGS, tokenExamples, type TokenSettings } from "./distinct_tokens.ts";
import {
  consult,
  type Network,
  smallerBatches,
  type Symbols,
  symbolVectors,
  trainNetwork,
} from "./network.ts";

/** The settings of `char-gru`. */
export type CharGruSettings = NetworkSettings & TokenSettings & {
  readonly width: number;
  readonly hidden: number;
  readonly layers: number;
  readonly dropout: number;
};

const SETTINGS: SettingTable<CharGruSettings> = {
  width: whole("the width of a character's vector", 100, [1, 4096]),
  hidden: whole("units in each direction of a layer", { quick: 64, cpu: 128, paper: 512 }, [1, 4096]),
  layers: whole("bidirectional layers", { quick: 1, cpu: 2, paper: 2 }, [1, 8]),
  dropout: real("the share of numbers dropped between layers", { quick: 0, cpu: 0.1, paper: 0.5 }, [0, 0.95]),
  ...TOKEN_SETTINGS,
  ...trainingSettings({
    epochs: { quick: 20, cpu: 36, paper: 500 },
    batch: { quick: 48, cpu: 80, paper: 80 },
    optimiser: { quick: "adam", cpu: "adam", paper: "sgd" },
    rate: { quick: 0.015, cpu: 0.005, paper: 0.1 },
    schedule: { quick: "ramp", cpu: "ramp", paper: "constant" },
    patience: { quick: 0, cpu: 0, paper: 50 },
    checkEvery: { quick: 1, cpu: 1, paper: 10 },
  }),
};

/** What is saved of a character-level GRU. */
export interface CharGruState {
  /** As it was trained. */
  settings: CharGruSettings;
  /** The characters that it knows. */
  alphabet: AlphabetState;
  /** The network's numbers. */
  weights: Weights;
}

/** How the rows of padded tokens map to those of the same tokens spelt backwards, with no padding. */
function reversal(inputs: readonly Symbols[]): { lengths: number[]; sources: number[]; places: number[] } {
  const lengths = inputs.map((input) => input.findLastIndex((symbol) => symbol !== PADDING) + 1);
  const sources: number[] = [], places: number[] = [];
  inputs.forEach((input, t) => {
    const length = lengths[t]!, first = places.length;
    for (let i = length - 1; i >= 0; i--) sources.push(first + i);
    // Places count from 1, since row 0 will be the zeros that padding takes.
    input.forEach((_, i) => places.push(i < length ? sources.length - i : 0));
  });
  return { lengths, sources, places };
}

/**
 * The forward direction runs on into the padding, where a label that is longer than its token goes. The backward one
 * starts at the token's last character. So no output depends on how much padding follows it: each token needs only as
 * much as its label, and the padding can't give the label's length away.
 */
export function charGruNetwork(
  parameters: Parameters,
  symbols: number,
  { width, hidden, layers, dropout: rate }: Pick<CharGruSettings, "width" | "hidden" | "layers" | "dropout">,
): Network {
  const embed = symbolVectors(parameters, symbols, width);
  const stack = range(layers).map((i) => {
    const shape = { inputs: i ? 2 * hidden : width, hidden, directions: 1 } as const;
    return {
      forward: recurrent(parameters, `forward${i}`, shape),
      backward: recurrent(parameters, `backward${i}`, shape),
    };
  });
  const output = linear(parameters, "output", [2 * hidden, symbols]);
  return {
    rowsOf: (input) => input.length,
    logits(inputs, noise) {
      const { lengths, sources, places } = reversal(inputs), all = inputs.flat();
      let states: Tensor2D | undefined;
      for (const { forward, backward } of stack) {
        const x = states && dropout(states, rate, noise);
        const ahead = forward(x ?? embed(all), inputs.map((input) => input.length));
        const back = backward(x ? takeRows(x, sources) : embed(sources.map((row) => all[row]!)), lengths);
        states = tf.concat([ahead, takeRows(tf.pad(back, [[1, 0], [0, 0]]), places)], 1);
      }
      return output(states!);
    },
  };
}

class CharGru extends TrainedNormaliser<CharGruState> {
  readonly #alphabet: Alphabet;
  readonly #parameters: Parameters;
  readonly #network: Network;

  constructor(private readonly stored: CharGruState, convention: Convention) {
    super(convention);
    this.#alphabet = new Alphabet(stored.alphabet, convention);
    this.#parameters = new Parameters(stored.weights);
    this.#network = charGruNetwork(this.#parameters, this.#alphabet.size, stored.settings);
  }

  async propose(documents: readonly Document[]): Promise<Edit[][]> {
    const verdicts = await answersByToken(documents, this.#alphabet, (inputs) => this.#spell(inputs));
    return documents.map(({ tokens }, d) => editsOf(tokens, verdicts[d]!, this.convention.case));
  }

  /** Most labels end within one place of their token; the others are asked for again with all the room there is. */
  async #spell(inputs: Symbols[]): Promise<(Verdict | undefined)[]> {
    const answers = await consult(this.#network, inputs.map((input) => [...input, PADDING]));
    const unfinished = range(inputs.length).filter((i) => !answers[i]!.classes.includes(PADDING));
    const longer = await consult(this.#network, unfinished.map((i) => padded(inputs[i]!, LONGEST_TEXT + 1)));
    unfinished.forEach((i, k) => answers[i] = longer[k]!);
    return answers.map((answer) =>
      answer.classes.includes(PADDING)
        ? { ...spellingOf(answer, this.#alphabet), source: "char-gru" }
        : undefined
    );
  }

  state(): Promise<CharGruState> {
    return Promise.resolve(this.stored);
  }

  override dispose(): void {
    this.#parameters.dispose();
  }
}

/** A Bi-GRU that spells out each token's label from its characters, with no context. */
export const charGru: System<CharGruSettings, CharGruState> = {
  name: "char-gru",
  version: 1,
  settings: SETTINGS,
  tuned: (task) => ({ ...smallerBatches(task), lettersOnly: task.dataset.lettersOnly }),
  needsBackend: () => true,
  async train(job) {
    const { settings, convention } = job,
      alphabet = Alphabet.of(job.documents, convention, settings.lettersOnly);
    const { weights, curve } = await trainNetwork({
      task: "Training char-gru",
      build: (parameters) => charGruNetwork(parameters, alphabet.size, settings),
      examplesOf: (documents) =>
        tokenExamples(documents, alphabet, settings.countPower, ({ symbols, label }) => {
          const spelt = alphabet.encode(label);
          if (!spelt) return undefined;
          const length = Math.max(symbols.length, spelt.length + 1);
          return { input: padded(symbols, length), classes: padded(spelt, length) };
        }),
    }, job);
    return { normaliser: new CharGru({ settings, alphabet: alphabet.state, weights }, convention), curve };
  },
  restore: (state, convention) => Promise.resolve(new CharGru(state, convention)),
};
