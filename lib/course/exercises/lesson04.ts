/** The checks of notebook 04's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
