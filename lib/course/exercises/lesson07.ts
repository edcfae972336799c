/** The checks of notebook 07's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
