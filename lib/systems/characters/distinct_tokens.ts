/** A network that sees no context needs each distinct token only once, both to learn and to predict. */
import { sum } from "../../base/collections.ts";
import { flag, real, type SettingTable } from "../../base/settings.ts";
import { fold } from "../../data/convention.ts";
import type { Document, LabelledDocument } from "../../data/document.ts";
import { countLabels } from "../../data/label_counts.ts";
import type { Alphabet } from "./alphabet.ts";
import type { Example, Symbols } from "./network.ts";

/** Which tokens a character network learns from, and how often. */
export type TokenSettings = {
  readonly lettersOnly: boolean;
  readonly countPower: number;
};

export const TOKEN_SETTINGS: SettingTable<TokenSettings> = {
  lettersOnly: flag("leave tokens with no letter alone", false),
  countPower: real(
    "a token seen n times is shown n to this power times an epoch",
    { quick: 0.5, cpu: 0.5, paper: 1 },
    [0, 1],
  ),
};

/** A distinct token of the training set with one of its labels. */
export interface Pairing {
  symbols: Symbols;
  label: string;
  changes: boolean;
}

/**
 * The examples of an epoch. A token's labels share its weight in proportion to their counts, so the best answer for
 * each token is what it would be if every occurrence were shown. `pose` may decline a pairing.
 */
export function tokenExamples(
  documents: readonly LabelledDocument[],
  alphabet: Alphabet,
  countPower: number,
  pose: (pairing: Pairing) => Omit<Example, "weight"> | undefined,
): Example[] {
  return [...countLabels(documents, alphabet.convention.case)].flatMap(([token, labels]) => {
    const symbols = alphabet.read(token), scale = sum(labels.values()) ** (countPower - 1);
    return [...labels].flatMap(([label, count]) => {
      const posed = symbols && pose({ symbols, label, changes: label !== token });
      // Copies, not one heavy example, which would make the steps uneven.
      const weight = count * scale, copies = Math.max(1, Math.round(weight));
      return posed ? new Array<Example>(copies).fill({ ...posed, weight: weight / copies }) : [];
    });
  });
}

/** A flagger's examples: class 1 for a token that changes. */
export function flagExamples(
  documents: readonly LabelledDocument[],
  alphabet: Alphabet,
  countPower: number,
): Example[] {
  return tokenExamples(
    documents,
    alphabet,
    countPower,
    ({ symbols, changes }) => ({ input: symbols, classes: [Number(changes)] }),
  );
}

/** Asks once about each distinct token that the alphabet can read. Other tokens have no answer. */
export async function answersByToken<Answer>(
  documents: readonly Document[],
  alphabet: Alphabet,
  ask: (inputs: Symbols[]) => Promise<(Answer | undefined)[]>,
): Promise<(Answer | undefined)[][]> {
  const inputs: Symbols[] = [], places = new Map<string, number>();
  const placeOf = (token: string): number => {
    const symbols = alphabet.read(token);
    return symbols ? inputs.push(symbols) - 1 : -1;
  };
  const asked = documents.map(({ tokens }) =>
    tokens.map((token) => places.getOrInsertComputed(fold(token, alphabet.convention.case), placeOf))
  );
  const answers = await ask(inputs);
  return asked.map((row) => row.map((place) => answers[place]));
}
