/** The checks of notebook 03's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
