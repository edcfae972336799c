/** The checks of notebook 06's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
