/** The checks of notebook 05's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
