/** Tells a student whether an answer to an exercise is right. */
import { LexnormError, messageOf, oneOf, quote, Stopped } from "../../base/errors.ts";
import { HtmlOutput, type Output } from "../../display/output.ts";
import { asHtml, asPlain } from "../../display/text.ts";
import type { Exercise, Exercises } from "./exercise.ts";

/** A lesson's checks are loaded when the first is asked for. */
const LESSONS = new Map<string, () => Promise<{ EXERCISES: Exercises }>>([
  ["00", () => import("./lesson00.ts")],
  ["01", () => import("./lesson01.ts")],
  ["02", () => import("./lesson02.ts")],
  ["02b", () => import("./lesson02b.ts")],
  ["03", () => import("./lesson03.ts")],
  ["04", () => import("./lesson04.ts")],
  ["05", () => import("./lesson05.ts")],
  ["06", () => import("./lesson06.ts")],
  ["07", () => import("./lesson07.ts")],
  ["08", () => import("./lesson08.ts")],
  ["09", () => import("./lesson09.ts")],
  ["10", () => import("./lesson10.ts")],
  ["11", () => import("./lesson11.ts")],
  ["12", () => import("./lesson12.ts")],
  ["13", () => import("./lesson13.ts")],
]);

/** The ids of a lesson's exercises: "06.1", "06.2" and so on for "06". */
export async function exerciseIds(lesson: string): Promise<string[]> {
  const { EXERCISES } = await LESSONS.get(oneOf("lesson", lesson, [...LESSONS.keys()]))!();
  return Object.keys(EXERCISES).map((number) => `${lesson}.${number}`);
}

async function exerciseOf(id: string): Promise<Exercise> {
  const [, lesson = "", number] = /^(\w+)\.(\d+)$/.exec(id) ?? [], load = LESSONS.get(lesson);
  if (!load) {
    throw new LexnormError(
      `${quote(id)} names no exercise. Give the notebook and the exercise's number, as in "02.1".`,
    );
  }
  const exercise = (await load()).EXERCISES[Number(number)];
  if (exercise) return exercise;
  throw new LexnormError(`There is no exercise ${id}. There are: ${(await exerciseIds(lesson)).join(", ")}.`);
}

function verdict(heading: string, advice: string = ""): Output {
  return new HtmlOutput(
    asPlain(`${heading} ${advice}`.trim()),
    `<p><strong>${asHtml(heading)}</strong> ${asHtml(advice)}</p>`,
  );
}

/**
 * Checks an answer to an exercise of the course. With no answer it says what form of answer is wanted, and for a wrong
 * one it gives a hint. It throws only if there is no such exercise.
 *
 * ```ts ignore
 * console.log(await checkExercise("02.1", undefined));
 * ```
 */
export async function checkExercise(id: string, answer?: unknown): Promise<Output> {
  const exercise = await exerciseOf(id), form = `Answer with ${exercise.wants}.`;
  if (answer === undefined) return verdict(`Exercise ${id} is not answered yet.`, form);
  const wrong = `✗ Exercise ${id} is not right yet.`;
  try {
    const result = await exercise.check(await answer);
    if (result === true) return verdict(`✓ Exercise ${id} passed.`);
    return verdict(wrong, `${result || exercise.hint} ${form}`);
  } catch (error) {
    if (error instanceof Stopped) throw error;
    return verdict(
      wrong,
      `Trying your answer gave the error: ${messageOf(error).replace(/\.$/, "")}. ${form}`,
    );
  }
}
