/** Deep Encoding (Leeman-Munk, Lester and Cox 2015): a flagger, a normaliser and a conformer, in that order. */
import { range } from "../../base/collections.ts";
import { flag, real, type SettingTable, whole } from "../../base/settings.ts";
import type { Convention } from "../../data/convention.ts";
import type { Document, LabelledDocument } from "../../data/document.ts";
import { dropout } from "../../engine/kernels/dropout.ts";
import { type Tensor2D, tf } from "../../engine/tf.ts";
import { linear } from "../../nn/layers.ts";
import { Parameters, type Weights } from "../../nn/parameters.ts";
import { type NetworkSettings, trainingSettings } from "../../nn/training_settings.ts";
import { type Edit, editsOf, type Verdict } from "../edit.ts";
import { TrainedNormaliser } from "../normaliser.ts";
import type { System } from "../system.ts";
import { Alphabet, type AlphabetState, LONGEST_TEXT, padded } from "./alphabet.ts";
import { chanceOfChange, spellingOf } from "./answers.ts";
import { conformer, knownLabels } from "./conformer.ts";
import {
  answersByToken,
  flagExamples,
  TOKEN_SETTINGS,
  tokenExamples,
  type TokenSettings,
} from "./distinct_tokens.ts";
import {
  consult,
  type Example,
  type Network,
  smallerBatches,
  type Symbols,
  symbolVectors,
  trainNetwork,
} from "./network.ts";

/** The settings of Deep Encoding. */
export type DeepEncodingSettings = NetworkSettings & TokenSettings & {
  readonly length: number;
  readonly width: number;
  readonly layers: number;
  readonly hidden: number;
  readonly dropout: number;
  readonly flaggerHidden: number;
  readonly flaggerDropout: number;
  readonly flaggerEpochs: number;
  readonly threshold: number;
  readonly conformer: boolean;
  readonly changesOnly: boolean;
};

const SETTINGS: SettingTable<DeepEncodingSettings> = {
  length: whole("characters read and written; a longer token is left alone", 25, [1, LONGEST_TEXT]),
  width: whole("the width of a character's vector", { quick: 8, cpu: 25, paper: 25 }, [1, 256]),
  layers: whole("hidden layers in each network", 2, [1, 8]),
  hidden: whole("units in a layer of the normaliser", { quick: 96, cpu: 384, paper: 2000 }, [1, 8192]),
  dropout: real("the share of them dropped", { quick: 0, cpu: 0.1, paper: 0.5 }, [0, 0.95]),
  flaggerHidden: whole("units in a layer of its flagger", { quick: 64, cpu: 384, paper: 1000 }, [1, 8192]),
  flaggerDropout: real("the share of them dropped", { quick: 0, cpu: 0.65, paper: 0.75 }, [0, 0.95]),
  flaggerEpochs: whole("its flagger's passes", { quick: 12, cpu: 110, paper: 150 }, [1, 100_000]),
  threshold: real("the least chance of a change that its flagger lets through", {
    quick: 0.5,
    cpu: 0.4,
    paper: 0.5,
  }, [0, 1]),
  conformer: flag("snap each output to the nearest training label", true),
  changesOnly: flag("train the normaliser only on the tokens that change", true),
  ...TOKEN_SETTINGS,
  ...trainingSettings({
    epochs: { quick: 60, cpu: 120, paper: 500 },
    batch: { quick: 64, cpu: 128, paper: 128 },
    optimiser: "adam",
    rate: { quick: 0.01, cpu: 0.002, paper: 0.0005 },
  }),
};

/** What is saved of a Deep Encoding model. */
export interface DeepEncodingState {
  /** As it was trained. */
  settings: DeepEncodingSettings;
  /** The characters that it knows. */
  alphabet: AlphabetState;
  /** The numbers of the network that spells the label. */
  normaliser: Weights;
  /** The numbers of the network that says whether to change a token. */
  flagger: Weights;
  /** The known labels, which the conformer chooses from. */
  labels: string[];
}

/** The vectors of a padded token, side by side, through dense layers to `rows` choices among `classes`. */
function feedForward(
  parameters: Parameters,
  symbols: number,
  { length, width, layers, hidden, dropout: rate }: DeepEncodingSettings,
  [rows, classes]: [number, number],
): Network {
  const embed = symbolVectors(parameters, symbols, width);
  const stack = range(layers).map((i) =>
    linear(parameters, `dense${i}`, [i ? hidden : length * width, hidden])
  );
  const output = linear(parameters, "output", [hidden, rows * classes]);
  return {
    rowsOf: () => rows,
    logits(inputs, noise) {
      const vectors = embed(inputs.flatMap((input) => padded(input, length))).dense();
      let x = tf.reshape(vectors, [inputs.length, -1]) as Tensor2D;
      for (const layer of stack) x = dropout(tf.relu(layer(x)), rate, noise);
      return tf.reshape(output(x), [-1, classes]) as Tensor2D;
    },
  };
}

function normaliserNetwork(parameters: Parameters, symbols: number, settings: DeepEncodingSettings): Network {
  return feedForward(parameters, symbols, settings, [settings.length, symbols]);
}

function flaggerNetwork(parameters: Parameters, symbols: number, settings: DeepEncodingSettings): Network {
  const sized = { ...settings, hidden: settings.flaggerHidden, dropout: settings.flaggerDropout };
  return feedForward(parameters, symbols, sized, [1, 2]);
}

class DeepEncoding extends TrainedNormaliser<DeepEncodingState> {
  readonly #alphabet: Alphabet;
  readonly #parameters: [normaliser: Parameters, flagger: Parameters];
  readonly #normaliser: Network;
  readonly #flagger: Network;
  readonly #conform?: (spelling: string) => string;

  constructor(private readonly stored: DeepEncodingState, convention: Convention) {
    super(convention);
    const { settings } = stored, { size } = this.#alphabet = new Alphabet(stored.alphabet, convention);
    this.#parameters = [new Parameters(stored.normaliser), new Parameters(stored.flagger)];
    this.#normaliser = normaliserNetwork(this.#parameters[0], size, settings);
    this.#flagger = flaggerNetwork(this.#parameters[1], size, settings);
    if (settings.conformer) this.#conform = conformer(stored.labels);
  }

  async propose(documents: readonly Document[]): Promise<Edit[][]> {
    const verdicts = await answersByToken(documents, this.#alphabet, (inputs) => this.#judge(inputs));
    return documents.map(({ tokens }, d) => editsOf(tokens, verdicts[d]!, this.convention.case));
  }

  async #judge(inputs: Symbols[]): Promise<(Verdict | undefined)[]> {
    const { length, threshold } = this.stored.settings;
    const chances = (await consult(this.#flagger, inputs)).map(chanceOfChange);
    const flagged = range(inputs.length).filter((i) =>
      inputs[i]!.length <= length && chances[i]! >= threshold
    );
    const answers = await consult(this.#normaliser, flagged.map((i) => inputs[i]!));
    const verdicts = new Array<Verdict | undefined>(inputs.length);
    flagged.forEach((i, k) => {
      const { label, confidence } = spellingOf(answers[k]!, this.#alphabet);
      verdicts[i] = {
        label: this.#conform?.(label) ?? label,
        confidence: confidence * chances[i]!,
        source: "deep-encoding",
      };
    });
    return verdicts;
  }

  state(): Promise<DeepEncodingState> {
    return Promise.resolve(this.stored);
  }

  override dispose(): void {
    for (const parameters of this.#parameters) parameters.dispose();
  }
}

/** A label that is too long is cut, and left to the conformer to complete. */
function spellingExamples(
  documents: readonly LabelledDocument[],
  alphabet: Alphabet,
  { length, countPower, changesOnly }: DeepEncodingSettings,
): Example[] {
  return tokenExamples(documents, alphabet, countPower, ({ symbols, label, changes }) => {
    const spelt = symbols.length <= length && (changes || !changesOnly) && alphabet.encode(label);
    return spelt ? { input: symbols, classes: padded(spelt, length) } : undefined;
  });
}

/** Two feed-forward networks over a token's characters, and a list of labels. It looks no token up. */
export const deepEncoding: System<DeepEncodingSettings, DeepEncodingState> = {
  name: "deep-encoding",
  version: 1,
  settings: SETTINGS,
  tuned: smallerBatches,
  needsBackend: () => true,
  async train(job) {
    const { settings, convention } = job;
    const alphabet = Alphabet.of(job.documents, convention, settings.lettersOnly);
    const normaliser = await trainNetwork({
      task: "Training the normaliser of deep-encoding",
      build: (parameters) => normaliserNetwork(parameters, alphabet.size, settings),
      examplesOf(documents) {
        const examples = spellingExamples(documents, alphabet, settings);
        // Where nothing changes, there is only copying to learn.
        return examples.length > 0
          ? examples
          : spellingExamples(documents, alphabet, { ...settings, changesOnly: false });
      },
    }, job);
    const flagger = await trainNetwork({
      task: "Training the flagger of deep-encoding",
      build: (parameters) => flaggerNetwork(parameters, alphabet.size, settings),
      examplesOf: (documents) => flagExamples(documents, alphabet, settings.countPower),
    }, { ...job, settings: { ...settings, epochs: settings.flaggerEpochs } });
    const state = {
      settings,
      alphabet: alphabet.state,
      normaliser: normaliser.weights,
      flagger: flagger.weights,
      labels: knownLabels(job.documents, convention),
    };
    return { normaliser: new DeepEncoding(state, convention), curve: normaliser.curve };
  },
  restore: (state, convention) => Promise.resolve(new DeepEncoding(state, convention)),
};
