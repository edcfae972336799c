/** The checks of notebook 13's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
