/** The checks of notebook 11's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
