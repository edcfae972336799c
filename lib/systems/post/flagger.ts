/** The flagger of section 5.4: a character Bi-GRU that says whether a token needs changing, and may veto an edit. */
import { real, type ValuesOf, whole } from "../../base/settings.ts";
import type { Convention } from "../../data/convention.ts";
import type { Document } from "../../data/document.ts";
import { takeRows } from "../../engine/kernels/take_rows.ts";
import { type Tensor2D, tf } from "../../engine/tf.ts";
import { linear, recurrent } from "../../nn/layers.ts";
import { Parameters, type Weights } from "../../nn/parameters.ts";
import { trainingSettings } from "../../nn/training_settings.ts";
import { Alphabet, type AlphabetState } from "../characters/alphabet.ts";
import { chanceOfChange } from "../characters/answers.ts";
import { answersByToken, flagExamples, TOKEN_SETTINGS } from "../characters/distinct_tokens.ts";
import { consult, type Network, symbolVectors, trainNetwork } from "../characters/network.ts";
import type { Edit } from "../edit.ts";
import { Normaliser } from "../normaliser.ts";
import type { PostProcessor, TrainedPostProcessor } from "./post_processor.ts";

const SETTINGS = {
  width: whole("the width of a character's vector", 100, [1, 4096]),
  hidden: whole("units in each direction of a layer", { quick: 32, cpu: 96, paper: 512 }, [1, 4096]),
  layers: whole("bidirectional layers", { quick: 1, cpu: 1, paper: 2 }, [1, 8]),
  dropout: real("the share of numbers dropped between layers", 0.5, [0, 0.95]),
  threshold: real("the least chance of a change that lets an edit through", 0.5, [0, 1]),
  countPower: TOKEN_SETTINGS.countPower,
  ...trainingSettings({
    epochs: { quick: 6, cpu: 12, paper: 500 },
    batch: { quick: 64, cpu: 128, paper: 80 },
    optimiser: { quick: "adam", cpu: "adam", paper: "sgd" },
    rate: { quick: 0.02, cpu: 0.008, paper: 0.1 },
    schedule: { quick: "ramp", cpu: "ramp", paper: "constant" },
    patience: { quick: 0, cpu: 0, paper: 50 },
    checkEvery: { quick: 1, cpu: 1, paper: 10 },
  }),
};
type FlaggerSettings = ValuesOf<typeof SETTINGS>;

export interface FlaggerState {
  settings: FlaggerSettings;
  alphabet: AlphabetState;
  weights: Weights;
}

/** The last state of each direction, into a linear layer over "stays" and "changes". */
export function flaggerNetwork(
  parameters: Parameters,
  symbols: number,
  { width, hidden, layers, dropout }: Pick<FlaggerSettings, "width" | "hidden" | "layers" | "dropout">,
): Network {
  const embed = symbolVectors(parameters, symbols, width);
  const gru = recurrent(parameters, "gru", { inputs: width, hidden, layers, dropout });
  const output = linear(parameters, "output", [2 * hidden, 2]);
  return {
    rowsOf: () => 1,
    logits(inputs, noise) {
      const lengths = inputs.map((input) => input.length);
      // Row 2i is the forward state at character i, and row 2i + 1 the backward one.
      const states = tf.reshape(gru(embed(inputs.flat()), lengths, noise), [-1, hidden]) as Tensor2D;
      let end = 0;
      const last = lengths.flatMap((length) => [2 * ((end += length) - 1), 2 * (end - length) + 1]);
      return output(tf.reshape(takeRows(states, last), [-1, 2 * hidden]) as Tensor2D);
    },
  };
}

class Flagger implements TrainedPostProcessor<FlaggerState> {
  readonly #alphabet: Alphabet;
  readonly #parameters: Parameters;
  readonly #network: Network;

  constructor(private readonly stored: FlaggerState, convention: Convention) {
    this.#alphabet = new Alphabet(stored.alphabet, convention);
    this.#parameters = new Parameters(stored.weights);
    this.#network = flaggerNetwork(this.#parameters, this.#alphabet.size, stored.settings);
  }

  /** For each token, whether it may change. One that the network can't read may. */
  allows(documents: readonly Document[]): Promise<boolean[][]> {
    const { threshold } = this.stored.settings;
    return answersByToken(documents, this.#alphabet, (inputs) => consult(this.#network, inputs))
      .then((rows) => rows.map((row) => row.map((answer) => !answer || chanceOfChange(answer) >= threshold)));
  }

  wrap(base: Normaliser): Normaliser {
    return new WithFlagger(base, this);
  }

  state(): Promise<FlaggerState> {
    return Promise.resolve(this.stored);
  }

  dispose(): void {
    this.#parameters.dispose();
  }
}

class WithFlagger extends Normaliser {
  constructor(private readonly base: Normaliser, private readonly flagger: Flagger) {
    super(base.convention);
  }

  /** A merge stands whole if any of its tokens is flagged, and falls whole if none is. */
  async propose(documents: readonly Document[]): Promise<Edit[][]> {
    const proposed = await this.base.propose(documents);
    const spans = proposed.flatMap((edits, d) =>
      edits.map(({ start, end }) => ({ tokens: documents[d]!.tokens.slice(start, end) }))
    );
    const allowed = await this.flagger.allows(spans);
    let next = 0;
    return proposed.map((edits) => edits.filter(() => allowed[next++]!.includes(true)));
  }
}

/** Trains apart from the system, on the same documents, so it combines with any. */
export const flagger: PostProcessor<FlaggerSettings, FlaggerState> = {
  name: "flagger",
  version: 1,
  settings: SETTINGS,
  async train(job) {
    const { settings, convention } = job, alphabet = Alphabet.of(job.documents, convention, false);
    const { weights } = await trainNetwork({
      task: "Training the flagger",
      build: (parameters) => flaggerNetwork(parameters, alphabet.size, settings),
      examplesOf: (documents) => flagExamples(documents, alphabet, settings.countPower),
    }, job);
    return new Flagger({ settings, alphabet: alphabet.state, weights }, convention);
  },
  restore: (state, convention) => Promise.resolve(new Flagger(state, convention)),
};
