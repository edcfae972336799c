/** The checks of notebook 08's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
