/** The checks of notebook 09's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
