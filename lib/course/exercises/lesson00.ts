/** The checks of notebook 00's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
