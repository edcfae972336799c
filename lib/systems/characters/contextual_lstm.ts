/** The Deep Contextual LSTM (Min and Mott 2015): a dictionary, and for other tokens a choice among edit scripts. */
import { range, sum, Vocabulary } from "../../base/collections.ts";
import type { CurvePoint } from "../../base/monitor.ts";
import { randomStream } from "../../base/random.ts";
import { flag, real, type SettingTable, whole } from "../../base/settings.ts";
import { type Convention, fold } from "../../data/convention.ts";
import type { Document } from "../../data/document.ts";
import { dropout } from "../../engine/kernels/dropout.ts";
import { type Tensor2D, tf } from "../../engine/tf.ts";
import type { Need } from "../../learn/needs.ts";
import { linear, recurrent } from "../../nn/layers.ts";
import { Parameters, type Weights } from "../../nn/parameters.ts";
import { type NetworkSettings, trainingSettings } from "../../nn/training_settings.ts";
import { buildDictionary, type Dictionary, withDictionary } from "../post/dictionary.ts";
import { type Edit, editsOf, type Verdict } from "../edit.ts";
import { Normaliser, TrainedNormaliser } from "../normaliser.ts";
import type { System } from "../system.ts";
import { Alphabet, type AlphabetState, tidyLabel } from "./alphabet.ts";
import { applyScript } from "./edit_script.ts";
import { checkNeeds, needsOf } from "./needs.ts";
import { consult, type Network, symbolVectors, trainNetwork } from "./network.ts";
import { scriptClasses, tagsIn, windowExamples, Windows } from "./windows.ts";

/** The settings of the Deep Contextual LSTM. */
export type LstmSettings = NetworkSettings & {
  readonly networks: number;
  readonly width: number;
  readonly hidden: number;
  readonly dropout: number;
  readonly partsOfSpeech: boolean;
  readonly contexts: number;
};

const SETTINGS: SettingTable<LstmSettings> = {
  networks: whole("how many networks are averaged", { quick: 1, cpu: 5, paper: 5 }, [1, 50]),
  width: whole("the width of a symbol's vector", { quick: 32, cpu: 64, paper: 256 }, [1, 4096]),
  hidden: whole("units in the LSTM", { quick: 32, cpu: 96, paper: 256 }, [1, 4096]),
  dropout: real("the share of the pooled state dropped", { quick: 0, cpu: 0.25, paper: 0.5 }, [0, 0.95]),
  partsOfSpeech: flag("whether the networks see parts of speech, which are English", true),
  contexts: whole(
    "the most occurrences learned from, of a token that the dictionary settles; 0 for all",
    { quick: 1, cpu: 1, paper: 0 },
    [0, 1e6],
  ),
  ...trainingSettings({
    epochs: { quick: 4, cpu: 12, paper: 100 },
    batch: 64,
    optimiser: "adam",
    rate: { quick: 0.03, cpu: 0.01, paper: 0.002 },
    clip: 5,
  }),
};

/** What is saved of a Deep Contextual LSTM. */
export interface LstmState {
  /** As it was trained. */
  settings: LstmSettings;
  /** The characters that it knows. */
  alphabet: AlphabetState;
  /** The parts of speech that it knows. */
  tags: string[];
  /** The classes, each an edit script as JSON. */
  scripts: string[];
  /** The tokens that training settled. */
  dictionary: Dictionary;
  /** The numbers of each network that is averaged. */
  networks: Weights[];
  /** What it needs of the code. A model of the first release has no such list. */
  needs?: Need[];
}

/** The mean of each sequence's rows. */
function meanPool(rows: Tensor2D, lengths: readonly number[]): Tensor2D {
  const total = sum(lengths), shares = new Float32Array(lengths.length * total);
  let start = 0;
  lengths.forEach((length, i) => shares.fill(1 / length, i * total + start, i * total + (start += length)));
  return tf.matMul(tf.tensor2d(shares, [lengths.length, total]), rows);
}

function lstmNetwork(
  parameters: Parameters,
  [symbols, classes]: [number, number],
  settings: LstmSettings,
): Network {
  const { width, hidden } = settings, embed = symbolVectors(parameters, symbols, width);
  const lstm = recurrent(parameters, "lstm", { inputs: width, hidden, cell: "lstm", directions: 1 });
  const output = linear(parameters, "output", [hidden, classes]);
  return {
    rowsOf: () => 1,
    logits(inputs, noise) {
      const lengths = inputs.map((input) => input.length);
      return output(dropout(meanPool(lstm(embed(inputs.flat()), lengths), lengths), settings.dropout, noise));
    },
  };
}

/** The network whose probabilities are the mean of these networks'. */
function averaged(networks: readonly Network[]): Network {
  return {
    rowsOf: () => 1,
    logits(inputs) {
      const total = tf.addN(networks.map((network) => tf.softmax(network.logits(inputs))));
      return tf.log(tf.add<Tensor2D>(total, 1e-30));
    },
  };
}

/** The networks' edits to the tokens that the dictionary does not settle. */
class ScriptChooser extends Normaliser {
  constructor(
    private readonly stored: LstmState,
    private readonly windows: Windows,
    private readonly network: Network,
  ) {
    super(windows.alphabet.convention);
  }

  async propose(documents: readonly Document[]): Promise<Edit[][]> {
    const { dictionary, scripts } = this.stored, letterCase = this.convention.case;
    const open = documents.flatMap(({ tokens }, d) => {
      const windowAt = this.windows.over(tokens);
      return tokens.flatMap((text, i) => {
        const token = fold(text, letterCase);
        return !dictionary.has(token) && this.windows.alphabet.read(token)
          ? { d, i, token, input: windowAt(i) }
          : [];
      });
    });
    const answers = await consult(this.network, open.map(({ input }) => input));
    const verdicts = documents.map((): Verdict[] => []);
    open.forEach(({ d, i, token }, k) => {
      const { classes, probabilities } = answers[k]!;
      const edited = applyScript(token, JSON.parse(scripts[classes[0]!]!)) ?? token;
      verdicts[d]![i] = {
        label: tidyLabel(edited),
        confidence: probabilities[0]!,
        source: "contextual-lstm",
      };
    });
    return documents.map(({ tokens }, d) => editsOf(tokens, verdicts[d]!, letterCase));
  }
}

class ContextualLstm extends TrainedNormaliser<LstmState> {
  readonly #parameters: Parameters[];
  readonly #whole: Normaliser;

  constructor(private readonly stored: LstmState, convention: Convention) {
    super(convention);
    checkNeeds(stored);
    const windows = new Windows(new Alphabet(stored.alphabet, convention), stored.tags);
    this.#parameters = stored.networks.map((weights) => new Parameters(weights));
    const networks = this.#parameters.map((each) =>
      lstmNetwork(each, [windows.size, stored.scripts.length], stored.settings)
    );
    this.#whole = withDictionary(new ScriptChooser(stored, windows, averaged(networks)), stored.dictionary);
  }

  propose(documents: readonly Document[]): Promise<Edit[][]> {
    return this.#whole.propose(documents);
  }

  state(): Promise<LstmState> {
    return Promise.resolve(this.stored);
  }

  override dispose(): void {
    for (const parameters of this.#parameters) parameters.dispose();
  }
}

/** A dictionary for tokens with one label; LSTMs over the characters and tags of three words for the others. */
export const contextualLstm: System<LstmSettings, LstmState> = {
  name: "contextual-lstm",
  version: 1,
  settings: SETTINGS,
  needsBackend: () => true,
  async train(job) {
    const { documents, settings, convention } = job, alphabet = Alphabet.of(documents, convention, false);
    const tags = settings.partsOfSpeech ? tagsIn(documents) : [], windows = new Windows(alphabet, tags);
    const scripts = new Vocabulary(["[]"]), classes = scriptClasses(documents, alphabet, scripts);
    const trained: { weights: Weights; curve: CurvePoint[] }[] = [];
    for (const n of range(settings.networks)) {
      trained.push(
        await trainNetwork({
          task: `Training contextual-lstm, network ${n + 1}`,
          build: (parameters) => lstmNetwork(parameters, [windows.size, scripts.size], settings),
          examplesOf: (some) =>
            windowExamples(some, { ...settings, windows, classes }, randomStream(job.seed, "contexts", n)),
        }, job),
      );
    }
    const state = {
      settings,
      alphabet: alphabet.state,
      tags,
      scripts: scripts.items,
      dictionary: buildDictionary(documents, convention.case),
      networks: trained.map(({ weights }) => weights),
      needs: needsOf(tags),
    };
    return { normaliser: new ContextualLstm(state, convention), curve: trained[0]!.curve };
  },
  restore: (state, convention) => Promise.resolve(new ContextualLstm(state, convention)),
};
