import { Vocabulary } from "../../base/collections.ts";
import { type Random, shuffled } from "../../base/random.ts";
import { fold } from "../../data/convention.ts";
import type { Document, LabelledDocument } from "../../data/document.ts";
import { countLabels } from "../../data/label_counts.ts";
import { partsOfSpeech } from "../../text/part_of_speech.ts";
import type { Alphabet } from "./alphabet.ts";
import { editScript } from "./edit_script.ts";
import type { Example, Symbols } from "./network.ts";

/** Stands for the tag of a token that has none: past either end of the document, or with a tag never seen. */
const NO_TAG = "";

/** The tags that the documents have. */
export function tagsIn(documents: readonly Document[]): string[] {
  return [...new Set(documents.flatMap(({ tokens }) => partsOfSpeech(tokens)))].sort();
}

/**
 * What `contextual-lstm` reads for a token: the token before, itself and the token after, each as its part of speech
 * and then its characters. The middle token has symbols of its own, so the network need not learn to find it.
 */
export class Windows {
  readonly #tags: Vocabulary;

  /** With no tags, the tagger is never called. */
  constructor(readonly alphabet: Alphabet, tags: readonly string[]) {
    this.#tags = new Vocabulary([NO_TAG, ...tags]);
  }

  /** The number of symbols. */
  get size(): number {
    return 2 * (this.alphabet.size + this.#tags.size);
  }

  /** Gives the window of a place in the tokens. A neighbour that the alphabet can't read is only its tag. */
  over(tokens: readonly string[]): (place: number) => Symbols {
    const tags = this.#tags.size > 1 ? partsOfSpeech(tokens) : [];
    const word = (i: number): number[] => [
      this.alphabet.size + (this.#tags.idOf(tags[i] ?? NO_TAG) ?? 0),
      ...this.alphabet.read(tokens[i] ?? "") ?? [],
    ];
    return (i) => [...word(i - 1), ...word(i).map((symbol) => symbol + this.size / 2), ...word(i + 1)];
  }
}

type Classes = Map<string, Map<string, number>>;

/** The class of each distinct token and label that a network can learn. */
export function scriptClasses(
  documents: readonly LabelledDocument[],
  alphabet: Alphabet,
  scripts: Vocabulary,
): Classes {
  const classes: Classes = new Map();
  for (const [token, labels] of countLabels(documents, alphabet.convention.case)) {
    if (!alphabet.read(token)) continue;
    const learned = [...labels.keys()].filter((label) => alphabet.encode(label));
    classes.set(
      token,
      new Map(learned.map((label) => [label, scripts.add(JSON.stringify(editScript(token, label)))])),
    );
  }
  return classes;
}

/** Every occurrence of a token with several labels, and a random few of each other token, which is never asked about. */
export function windowExamples(
  documents: readonly LabelledDocument[],
  { windows, classes, contexts }: { windows: Windows; classes: Classes; contexts: number },
  random: Random,
): Example[] {
  const letterCase = windows.alphabet.convention.case, taken = new Map<string, number>();
  return shuffled(documents, random).flatMap(({ tokens, labels }) => {
    const windowAt = windows.over(tokens);
    return tokens.flatMap((text, i) => {
      const token = fold(text, letterCase),
        ids = classes.get(token),
        id = ids?.get(fold(labels[i]!, letterCase));
      const count = taken.get(token) ?? 0;
      if (id === undefined || ids!.size === 1 && contexts > 0 && count >= contexts) return [];
      taken.set(token, count + 1);
      return { input: windowAt(i), classes: [id], weight: 1 };
    });
  });
}
