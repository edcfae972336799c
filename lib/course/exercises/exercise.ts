/** What a lesson's file of exercises holds, and the comparisons that its checks share. */

/** The check of one exercise. */
export interface Exercise {
  /** The form of the answer, to end "Answer with ...": "a number", or "a function from a word to its pieces". */
  wants: string;
  /** A nudge for a wrong answer, which does not give the right one away. */
  hint: string;
  /**
   * Whether the answer is right. A text in place of `false` is a hint that suits this answer better than `hint`.
   * Declare `answer` as the type that is wanted: an error that another type causes counts as a wrong answer.
   */
  check(answer: unknown): boolean | string | Promise<boolean | string>;
}

/** A lesson's exercises, by their number within it. */
export type Exercises = Readonly<Record<number, Exercise>>;

/** A number, or lists of them to any depth. */
export type Numbers = number | ArrayLike<Numbers>;

/** Whether an answer has the shape of `right`, and each of its numbers is within `tolerance` of the right one. */
export function isClose(answer: unknown, right: Numbers, tolerance: number = 1e-6): boolean {
  if (typeof right === "number") return typeof answer === "number" && Math.abs(answer - right) <= tolerance;
  if (!Array.isArray(answer) && !ArrayBuffer.isView(answer)) return false;
  const items = Array.from(answer as ArrayLike<unknown>);
  return items.length === right.length && items.every((item, i) => isClose(item, right[i]!, tolerance));
}

/** Whether an answer is a list or a set of just these items, in any order. */
export function isSameSet(answer: unknown, right: Iterable<unknown>): boolean {
  if (!Array.isArray(answer) && !(answer instanceof Set)) return false;
  return new Set<unknown>(answer).symmetricDifference(new Set(right)).size === 0;
}
