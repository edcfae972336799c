/** The checks of notebook 10's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
