/** The checks of notebook 01's exercises. */
import type { Exercises } from "./exercise.ts";

export const EXERCISES: Exercises = {};
