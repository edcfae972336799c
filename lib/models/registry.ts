import { named } from "../base/errors.ts";
import { flagger } from "../systems/post/flagger.ts";
import type { PostProcessor } from "../systems/post/post_processor.ts";
import { bertFf } from "../systems/bert_ff.ts";
import { charGru, contextualLstm, deepEncoding } from "../systems/characters/mod.ts";
import { ihs } from "../systems/ihs/mod.ts";
import { jin } from "../systems/jin/mod.ts";
import { lookup } from "../systems/lookup.ts";
import { ranker } from "../systems/ranker/mod.ts";
import type { System } from "../systems/system.ts";
import { wordGru } from "../systems/word_gru/system.ts";

/** Every system that `--system` can name. */
export const SYSTEMS: readonly System[] = [
  lookup,
  wordGru,
  ranker,
  ihs,
  jin,
  charGru,
  deepEncoding,
  contextualLstm,
  bertFf,
];

export const POST_PROCESSORS: readonly PostProcessor[] = [flagger];

export function systemNamed(name: string): System {
  return named("system", name, SYSTEMS);
}

export function postProcessorNamed(name: string): PostProcessor {
  return named("post-processor", name, POST_PROCESSORS);
}
