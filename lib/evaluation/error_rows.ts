/** A system's mistakes, and two systems' disagreements, as one row for each token. */
import { countOf } from "../base/collections.ts";
import { LexnormError } from "../base/errors.ts";
import { categorise, type Category } from "../data/categories.ts";
import { fold, isChange, type LetterCase } from "../data/convention.ts";
import type { LabelledDocument } from "../data/document.ts";
import { misalignment } from "./metrics.ts";

/** A change that was not made, a change to the wrong label, and a change to a token that was right. */
export const ERROR_KINDS = ["missed", "wrong label", "needless"] as const;
/** One of {@link ERROR_KINDS}. */
export type ErrorKind = typeof ERROR_KINDS[number];

/** A token of the scored documents. */
export interface TokenRow {
  /** The token, as it was typed. */
  token: string;
  /** Its gold label. */
  right: string;
  /** What sort of token it is, as in the paper's Tables 1 and 2. */
  category: Category;
  /** Whether the training documents have the token. */
  seen: boolean;
  /** How many rows have this token with these same labels. */
  times: number;
  /** The index of its document. */
  document: number;
  /** Its index in that document. */
  position: number;
  /** That document's tokens, a space apart. */
  sentence: string;
}

/** A token that got a wrong label. */
export interface ErrorRow extends TokenRow {
  /** The label that it got. */
  predicted: string;
  /** How that is wrong. */
  kind: ErrorKind;
}

/** A token that one of two systems got right and the other got wrong. */
export interface DisagreementRow extends TokenRow {
  /** The first system's label. */
  first: string;
  /** The second system's label. */
  second: string;
  /** The system that changed the token for better or worse, where the other did not. */
  by: "first" | "second";
  /** It `mends` a token that needed a change, and `breaks` one that was right. */
  effect: "mends" | "breaks";
}

/** What predictions are judged by. */
export interface Judge {
  gold: readonly LabelledDocument[];
  case: LetterCase;
  hasSeen(token: string): boolean;
}

type Labels = { token: string; right: string; guesses: string[] };

/** The tokens for which `describe` has something to say, in the documents' order. */
function rowsWhere<T>(
  { gold, case: letterCase, hasSeen }: Judge,
  predictions: readonly (readonly LabelledDocument[])[],
  describe: (labels: Labels) => T | undefined,
): (TokenRow & T)[] {
  for (const predicted of predictions) {
    const problem = misalignment(gold, predicted);
    if (problem) throw new LexnormError(`The predictions don't match the gold documents: ${problem}.`);
  }
  const found = gold.flatMap(({ tokens, labels }, document) => {
    let categories: Category[] | undefined;
    return tokens.flatMap((token, position) => {
      const right = labels[position]!, guesses = predictions.map((each) => each[document]!.labels[position]!);
      const said = describe({ token, right, guesses });
      if (!said) return [];
      const category = (categories ??= categorise(gold[document]!, letterCase))[position]!;
      return {
        key: fold(JSON.stringify([token, right, guesses]), letterCase),
        head: { token, ...said, right, category, seen: hasSeen(token) },
        place: { document, position, sentence: tokens.join(" ") },
      };
    });
  });
  const times = countOf(found.map(({ key }) => key));
  return found.map(({ key, head, place }) => ({ ...head, times: times.get(key)!, ...place }));
}

/** The tokens that the scorer counts as errors: under `lower`, a difference of case alone is none. */
export function listErrors(judge: Judge, predicted: readonly LabelledDocument[]): ErrorRow[] {
  const differ = (a: string, b: string): boolean => isChange(a, b, judge.case);
  return rowsWhere(judge, [predicted], ({ token, right, guesses: [guess = ""] }) => {
    if (!differ(guess, right)) return undefined;
    const kind: ErrorKind = !differ(token, guess)
      ? "missed"
      : differ(token, right)
      ? "wrong label"
      : "needless";
    return { predicted: guess, kind };
  });
}

/** The tokens that exactly one of two systems gets right. */
export function listDisagreements(
  judge: Judge,
  predictions: readonly [readonly LabelledDocument[], readonly LabelledDocument[]],
): DisagreementRow[] {
  const differ = (a: string, b: string): boolean => isChange(a, b, judge.case);
  return rowsWhere(judge, predictions, ({ token, right, guesses: [first = "", second = ""] }) => {
    const firstIsRight = !differ(first, right), needed = differ(token, right);
    if (firstIsRight !== differ(second, right)) return undefined;
    const by = firstIsRight === needed ? "first" : "second";
    return { first, second, by, effect: needed ? "mends" : "breaks" } as const;
  });
}

/** How many tokens a system alone mends, and how many it alone breaks. */
export function countEffects(
  rows: readonly DisagreementRow[],
  by: DisagreementRow["by"],
): Record<DisagreementRow["effect"], number> {
  const counts = countOf(rows.filter((row) => row.by === by).map(({ effect }) => effect));
  return { mends: counts.get("mends") ?? 0, breaks: counts.get("breaks") ?? 0 };
}
