/** The checks of notebook 02b's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
