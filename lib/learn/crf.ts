/**
 * A linear-chain conditional random field (Lafferty et al. 2001), with CRFsuite's objective. A path's score is the
 * sum of a weight for each (attribute, label) along it and a weight for each (label, next label).
 */
import { Vocabulary } from "../base/collections.ts";
import { addScaled, dot, minimise, type MinimiseOptions, type Objective } from "./lbfgs.ts";

/** For each position, the attributes that hold there, such as `token=u`. */
export type Attributes = readonly (readonly string[])[];

/** A labelled sequence. */
export interface CrfExample {
  /** What holds at each position. */
  attributes: Attributes;
  /** For each position, a number below the CRF's `labels`. */
  labels: readonly number[];
}

/** All that a CRF has learned. */
export interface CrfState {
  /** How many labels there are. */
  labels: number;
  /** Each attribute that training saw. */
  attributes: string[];
  /** A row of `labels` weights for each previous label, then one for each attribute. */
  weights: Float64Array;
}

/** For each position, where its attributes' rows start among the weights. */
type Rows = readonly (readonly number[])[];

/** Tables of [positions, labels] for one set of weights. One lattice serves many sequences, up to `longest` positions. */
class Lattice {
  /** The score of each label at each position. */
  readonly scores: Float64Array;
  /** After {@link forwardBackward}, the probability of each label at each position. */
  readonly marginals: Float64Array;
  readonly #backward: Float64Array;
  readonly #moves: Float64Array;
  #end = 0;

  constructor(private readonly weights: Float64Array, private readonly labels: number, longest: number) {
    this.scores = new Float64Array(longest * labels);
    this.marginals = this.scores.slice();
    this.#backward = this.scores.slice();
    this.#moves = weights.slice(0, labels * labels).map(Math.exp);
  }

  /** Fills `scores` for a sequence. */
  read(rows: Rows): this {
    const { scores, weights, labels } = this;
    this.#end = rows.length * labels;
    for (let t = 0; t < rows.length; t++) {
      const starts = rows[t]!;
      for (let y = 0; y < labels; y++) {
        let score = 0;
        for (let i = 0; i < starts.length; i++) score += weights[starts[i]! + y]!;
        scores[t * labels + y] = score;
      }
    }
    return this;
  }

  /**
   * Returns the logarithm of the sum over all paths, and adds the expected count of each transition to `counts`.
   * Each position is rescaled, so that no length overflows. It uses up `scores`.
   */
  forwardBackward(counts?: Float64Array): number {
    const { scores, marginals: forward, labels } = this;
    const backward = this.#backward, moves = this.#moves, end = this.#end;
    let logPartition = 0;
    for (let at = 0; at < end; at += labels) {
      let top = -Infinity, total = 0;
      for (let y = 0; y < labels; y++) top = Math.max(top, scores[at + y]!);
      for (let y = 0; y < labels; y++) {
        let arriving = at === 0 ? 1 : 0;
        for (let x = 0; at > 0 && x < labels; x++) {
          arriving += forward[at - labels + x]! * moves[x * labels + y]!;
        }
        scores[at + y] = Math.exp(scores[at + y]! - top);
        total += forward[at + y] = arriving * scores[at + y]!;
      }
      for (let y = 0; y < labels; y++) {
        forward[at + y]! /= total;
        scores[at + y]! /= total;
        backward[at + y] = at + labels === end ? 1 : 0;
      }
      logPartition += top + Math.log(total);
    }
    for (let at = end - 2 * labels; at >= 0; at -= labels) {
      for (let x = 0; x < labels; x++) {
        for (let y = 0; y < labels; y++) {
          const onward = moves[x * labels + y]! * scores[at + labels + y]! * backward[at + labels + y]!;
          backward[at + x]! += onward;
          if (counts) counts[x * labels + y]! += forward[at + x]! * onward;
        }
      }
    }
    for (let i = 0; i < end; i++) forward[i]! *= backward[i]!;
    return logPartition;
  }
}

/** Labels sequences. It finds its weights by the names of attributes, and passes over those that it never saw. */
export class Crf {
  readonly #attributes: Vocabulary;

  /** A CRF with these weights. */
  constructor(readonly state: CrfState) {
    this.#attributes = new Vocabulary(state.attributes);
  }

  /** A CRF with a zero weight for every attribute of the examples. */
  static untrained(examples: readonly CrfExample[], labels: number): Crf {
    const attributes = [...new Set(examples.flatMap((example) => example.attributes.flat()))];
    return new Crf({ labels, attributes, weights: new Float64Array((labels + attributes.length) * labels) });
  }

  /** An attribute's weight for each label; zeros if training never saw it. */
  weightsOf(attribute: string): number[] {
    return [...this.#lattice([[attribute]]).scores];
  }

  /** For each position, the probability of each label. */
  marginals(attributes: Attributes): number[][] {
    const { labels } = this.state, lattice = this.#lattice(attributes);
    lattice.forwardBackward();
    return attributes.map((_, t) => [...lattice.marginals.subarray(t * labels, (t + 1) * labels)]);
  }

  /** The likeliest path (Viterbi). */
  bestPath(attributes: Attributes): number[] {
    const { labels, weights } = this.state, best = this.#lattice(attributes).scores;
    /** The best label at the position that starts at `at`, given the label after it, and its score. */
    const leader = (at: number, next?: number): [label: number, score: number] => {
      let label = 0, top = -Infinity;
      for (let x = 0; x < labels; x++) {
        const score = best[at + x]! + (next === undefined ? 0 : weights[x * labels + next]!);
        if (score > top) [label, top] = [x, score];
      }
      return [label, top];
    };
    for (let at = labels; at < best.length; at += labels) {
      for (let y = 0; y < labels; y++) best[at + y]! += leader(at - labels, y)[1];
    }
    const path = new Array<number>(attributes.length);
    for (let t = path.length - 1; t >= 0; t--) path[t] = leader(t * labels, path[t + 1])[0];
    return path;
  }

  /** The examples' negative log-likelihood plus `l2` times the squared weights, as a function of the weights. */
  objective(examples: readonly CrfExample[], l2: number): Objective {
    const { labels } = this.state, sequences = examples.map(({ attributes }) => this.#rows(attributes));
    const observed = new Float64Array(this.state.weights.length);
    examples.forEach((example, s) =>
      example.labels.forEach((y, t) => {
        for (const row of sequences[s]![t]!) observed[row + y]!++;
        if (t > 0) observed[example.labels[t - 1]! * labels + y]!++;
      })
    );
    const longest = sequences.reduce((most, rows) => Math.max(most, rows.length), 0);
    return (weights, gradient) => {
      const lattice = new Lattice(weights, labels, longest), { marginals } = lattice;
      let loss = l2 * dot(weights, weights) - dot(weights, observed);
      addScaled(addScaled(gradient, 2 * l2, weights), -1, observed);
      for (const rows of sequences) {
        loss += lattice.read(rows).forwardBackward(gradient);
        for (let t = 0; t < rows.length; t++) {
          for (const row of rows[t]!) {
            for (let y = 0; y < labels; y++) gradient[row + y]! += marginals[t * labels + y]!;
          }
        }
      }
      return loss;
    };
  }

  #lattice(attributes: Attributes): Lattice {
    return new Lattice(this.state.weights, this.state.labels, attributes.length).read(this.#rows(attributes));
  }

  #rows(attributes: Attributes): Rows {
    const { labels } = this.state;
    return attributes.map((names) =>
      names.map((name) => this.#attributes.idOf(name)).filter((id) => id !== undefined)
        .map((id) => (labels + id) * labels)
    );
  }
}

/** Fits a CRF by L-BFGS. `l2` is CRFsuite's `c2`. */
export async function trainCrf(
  examples: readonly CrfExample[],
  { labels, l2, ...options }: MinimiseOptions & { labels: number; l2: number },
): Promise<Crf> {
  const crf = Crf.untrained(examples, labels), { weights } = crf.state;
  const { point } = await minimise(crf.objective(examples, l2), weights.length, {
    task: "Training the CRF",
    ...options,
  });
  weights.set(point);
  return crf;
}
