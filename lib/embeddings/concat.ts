/** Several embeddings side by side: a token's vector is theirs, one after another. */
import { sum } from "../base/collections.ts";
import type { Monitor } from "../base/monitor.ts";
import { type Settings, underPrefix, withPrefix } from "../base/settings.ts";
import { type Tensor1D, type Tensor2D, tf } from "../engine/tf.ts";
import { Parameters } from "../nn/parameters.ts";
import type { Rows } from "../nn/rows.ts";
import type { Embedding, EmbeddingKind, Words } from "./embedding.ts";

/** A kind of embedding, with what was chosen for it. */
export interface ChosenEmbedding {
  kind: EmbeddingKind;
  settings?: Settings;
  /** The vector file that it reads. */
  file?: string;
}

/** The kind that {@link concatenation} makes. */
export interface Concatenation extends EmbeddingKind {
  readonly members: readonly ChosenEmbedding[];
}

class Concatenated implements Embedding<unknown[]> {
  readonly width: number;
  readonly parameters: Parameters;
  readonly artefacts: Embedding["artefacts"];

  constructor(private readonly members: readonly Embedding[], names: readonly string[]) {
    this.width = sum(members.map(({ width }) => width));
    this.parameters = Parameters.joined(members.map(({ parameters }) => parameters));
    this.artefacts = Object.fromEntries(members.map(({ artefacts }, i) => [names[i], artefacts]));
  }

  async prepare(documents: readonly Words[], monitor: Monitor): Promise<void> {
    for (const member of this.members) await member.prepare?.(documents, monitor);
  }

  embed(documents: readonly Words[]): Rows {
    const parts = this.members.map((member) => member.embed(documents));
    return {
      dense: () => tf.concat(parts.map((rows) => rows.dense()), 1),
      // Each part meets its own rows of the weights, so that a sparse one stays sparse.
      project: (weights: Tensor2D, bias: Tensor1D): Tensor2D => {
        const shares = tf.split<Tensor2D>(weights, this.members.map(({ width }) => width));
        return tf.addN(
          parts.map((rows, i) => rows.project(shares[i]!, i === 0 ? bias : tf.zeros(bias.shape))),
        );
      },
    };
  }

  state(): Promise<unknown[]> {
    return Promise.all(this.members.map((member) => member.state()));
  }

  dispose(): void {
    for (const member of this.members) member.dispose();
  }
}

/** The members of a concatenation, or else the embedding itself. */
export function membersOf(chosen: ChosenEmbedding): readonly ChosenEmbedding[] {
  return (chosen.kind as Partial<Concatenation>).members ?? [chosen];
}

/** Its name is its members' with `+` between them. Their settings are `NAME.KEY`; a second `normal` is `normal2`. */
export function concatenation(chosen: readonly ChosenEmbedding[]): Concatenation {
  const members = chosen.flatMap(membersOf), kinds = members.map(({ kind }) => kind);
  const prefixes = kinds.map(({ name }, i) => {
    const earlier = kinds.slice(0, i).filter((kind) => kind.name === name).length;
    return earlier === 0 ? name : `${name}${earlier + 1}`;
  });
  const gathered = <T>(
    entriesOf: (member: ChosenEmbedding) => Readonly<Record<string, T>>,
  ): Record<string, T> =>
    Object.assign({}, ...members.map((member, i) => withPrefix(prefixes[i]!, entriesOf(member))));
  const join = async (make: (kind: EmbeddingKind, i: number) => Promise<Embedding>): Promise<Embedding> => {
    const made: Embedding[] = [];
    try {
      for (const [i, kind] of kinds.entries()) made.push(await make(kind, i));
      return new Concatenated(made, prefixes);
    } catch (error) {
      for (const embedding of made) embedding.dispose();
      throw error;
    }
  };
  return {
    name: kinds.map(({ name }) => name).join("+"),
    version: 1,
    members,
    settings: gathered(({ kind }) => kind.settings),
    tuned: (task) => gathered(({ kind, settings }) => ({ ...kind.tuned?.(task), ...settings })),
    namedFiles: (settings) =>
      kinds.flatMap((kind, i) => kind.namedFiles?.(underPrefix(prefixes[i]!, settings)) ?? []),
    uses: (settings) => kinds.flatMap((kind, i) => kind.uses?.(underPrefix(prefixes[i]!, settings)) ?? []),
    taggerSettings: (task) => Object.assign({}, ...kinds.map((kind) => kind.taggerSettings?.(task))),
    build: (job) =>
      join((kind, i) => {
        // The same distribution twice would otherwise give the same numbers twice.
        const seed = job.seed + (prefixes[i] === kind.name ? 0 : i * 2 ** 20);
        return kind.build({ ...job, seed, settings: underPrefix(prefixes[i]!, job.settings) });
      }),
    restore: (states) => join((kind, i) => kind.restore((states as unknown[])[i])),
  };
}
