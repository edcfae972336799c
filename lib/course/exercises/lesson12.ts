/** The checks of notebook 12's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
