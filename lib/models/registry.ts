import { named } from "../base/errors.ts";
import type { PostProcessor } from "../postprocess/post_processor.ts";
import { ihs } from "../systems/ihs/mod.ts";
import { jin } from "../systems/jin/mod.ts";
import { lookup } from "../systems/lookup.ts";
import { ranker } from "../systems/ranker/mod.ts";
import type { System } from "../systems/system.ts";
import { wordGru } from "../systems/word_gru.ts";

/** Every system that `--system` can name. */
export const SYSTEMS: readonly System[] = [
  lookup,
  wordGru,
  ranker,
  ihs,
  jin,
];

const POST_PROCESSORS: readonly PostProcessor[] = [];

export function systemNamed(name: string): System {
  return named("system", name, SYSTEMS);
}

export function postProcessorNamed(name: string): PostProcessor {
  return named("post-processor", name, POST_PROCESSORS);
}
