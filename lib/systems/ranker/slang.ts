/** The project's model-labelled list of English social-media slang. data/slang/README.md says how it was made. */
import LONG_FORMS from "#slang" with { type: "json" };
import type { LabelledDocument } from "../../data/document.ts";
import type { Pair } from "../../files/lists.ts";

/** The list suits a training set if it has this share of the set's different changes. */
const LEAST_COVERED = 0.2;

/** Each short form with a long form of it, if the documents' changes show that they are such text. Otherwise none. */
export function slangFor(documents: readonly LabelledDocument[]): Pair[] {
  const pairs = Object.entries(LONG_FORMS).flatMap(([long, shorts]) =>
    shorts.split(" ").map((short): Pair => [short, long])
  );
  const changes = new Set<string>();
  for (const { tokens, labels } of documents) {
    tokens.forEach((written, i) => {
      const token = written.toLowerCase(), label = labels[i]!.toLowerCase();
      if (label !== token) changes.add(`${token} ${label}`);
    });
  }
  const covered = pairs.filter((pair) => changes.has(pair.join(" "))).length;
  return covered > LEAST_COVERED * changes.size ? pairs : [];
}
