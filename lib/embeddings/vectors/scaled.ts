/** Fits a table's vectors to the tagger, which learns best from vectors that are spread out and equally long. */
import { sum } from "../../base/collections.ts";
import { choice, flag, real, type Setting, type Settings, type SettingTable } from "../../base/settings.ts";
import { inputForm } from "../../data/convention.ts";
import type { Job, Task } from "../../data/job.ts";
import type { Embedding } from "../embedding.ts";
import { randomVectors } from "../random.ts";
import { frozenSetting, type WordVectors } from "../static.ts";
import { addRow } from "./packed_rows.ts";
import { dot, type StoredTable, VectorTable } from "./table.ts";

export type Scaling = {
  readonly frozen: boolean;
  readonly length: number;
  readonly centre: boolean;
  readonly unseen: "random" | "zero";
};

export const LENGTH_SETTING: Setting<number> = real(
  "every vector is scaled to this length; 0 leaves them as they are",
  { quick: 8, cpu: 22, paper: 0 },
  [0, 1e4],
);

export const SCALING_SETTINGS: SettingTable<Scaling> = {
  frozen: frozenSetting(true),
  length: LENGTH_SETTING,
  centre: flag("take the mean vector away from each", { quick: true, cpu: true, paper: false }),
  unseen: choice("what a word with no vector gets: random or zero", {
    quick: "random",
    cpu: "random",
    paper: "zero",
  }, [
    "random",
    "zero",
  ]),
};

/** Common words' vectors point much the same way, and with no limit on the gradient the tagger may then collapse. */
export function steadyTagger({ preset }: Task): Settings {
  return preset === "cpu" ? { clip: 0.5 } : {};
}

export interface ScaledState extends Omit<Scaling, "frozen"> {
  table: StoredTable;
  seed: number;
}

/** Scales a vector in place. A `length` of 0 leaves it as it is. */
export function withLength(vector: Float32Array, length: number): Float32Array {
  const factor = length / Math.sqrt(dot(vector, vector));
  if (factor > 0 && Number.isFinite(factor)) vector.forEach((value, j) => vector[j] = value * factor);
  return vector;
}

export function restoreScaled(
  state: ScaledState,
  artefacts?: Embedding["artefacts"],
): WordVectors<ScaledState> {
  const table = new VectorTable(state.table), { width, words } = table;
  const random = randomVectors("normal", { seed: state.seed, width }), mean = new Float32Array(width);
  if (state.centre) words.forEach((_, i) => addRow(mean, state.table.rows, i, 1 / words.length));
  return {
    width,
    artefacts,
    state: () => state,
    vectorOf(word) {
      const vector = table.vectorOf(word);
      if (vector.some(Boolean)) return withLength(vector.map((value, j) => value - mean[j]!), state.length);
      return state.unseen === "zero" ? vector : withLength(random.vectorOf(word), state.length);
    },
  };
}

/** The share of the training tokens, and of the distinct ones, that have a vector of their own. */
export function coverageOf(
  table: VectorTable,
  job: Pick<Job, "documents" | "convention">,
): { tokens: number; words: number } {
  const tokens = job.documents.flatMap(({ tokens }) =>
    tokens.map((token) => inputForm(token, job.convention))
  );
  const share = (words: string[]): number =>
    Number((sum(words.map((word) => Number(table.has(word)))) / words.length).toFixed(4));
  return { tokens: share(tokens), words: share([...new Set(tokens)]) };
}

/** The vectors that a job's tagger reads. Their artefacts are `facts`, the table's size, and its coverage. */
export function scaledVectors(
  table: VectorTable,
  job: Job<Scaling>,
  facts: Embedding["artefacts"] = {},
): WordVectors<ScaledState> {
  const { length, centre, unseen } = job.settings;
  return restoreScaled({ table: table.stored, length, centre, unseen, seed: job.seed }, {
    ...facts,
    words: table.words.length,
    width: table.width,
    coverage: coverageOf(table, job),
  });
}
