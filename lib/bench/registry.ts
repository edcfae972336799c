import { BACKEND_BENCHMARK } from "./backends.ts";
import type { Benchmark } from "./benchmark.ts";
import { CLEAN_BENCHMARK } from "./clean.ts";
import { COMMAND_BENCHMARKS } from "./commands.ts";
import { RANKER_BENCHMARK } from "./ranker.ts";
import { TRAINING_BENCHMARKS } from "./training.ts";
import { WORD_VECTOR_BENCHMARKS } from "./word_vectors.ts";

/** Everything that `lexnorm bench` runs. */
export const BENCHMARKS: readonly Benchmark[] = [
  ...TRAINING_BENCHMARKS,
  ...COMMAND_BENCHMARKS,
  RANKER_BENCHMARK,
  CLEAN_BENCHMARK,
  ...WORD_VECTOR_BENCHMARKS,
  BACKEND_BENCHMARK,
];
