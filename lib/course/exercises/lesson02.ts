/** The checks of notebook 02's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
