import { deepEqual, equal } from "node:assert/strict";
import { range } from "../../lib/base/collections.ts";
import { randomStream } from "../../lib/base/random.ts";
import { layoutOf } from "../../lib/embeddings/skipgram/layout.ts";
import { Machine } from "../../lib/embeddings/skipgram/machine.ts";
import { trainSkipGram } from "../../lib/embeddings/skipgram/train.ts";
import { scratch } from "../scratch.ts";

async function isCompiled() {
  using machine = await Machine.start(layoutOf({ width: 8, window: 1, words: 1, buckets: 0, parts: 1 }), 1);
  return machine.kernel.isCompiled;
}

const random = randomStream(1);
const TEXTS = range(60).map(() => range(9).map(() => `w${Math.floor(40 * random() ** 2)}`));
const SETTINGS = { negatives: 5, minCount: 2, subsample: 0.01, epochs: 3, rate: 0.05, seed: 1 };

Deno.test("the compiled kernel gives the WebAssembly kernel's vectors, bit for bit", {
  ignore: !await isCompiled(),
}, async () => {
  const subwords = { shortest: 2, longest: 3, buckets: 20 };
  const shapes = [
    [{ width: 1, window: 1 }, 1],
    [{ width: 300, window: 4, subwords }, 3],
    [{ width: 512, window: 7 }, 2],
    [{ width: 4096, window: 50 }, 1],
  ];
  for (const [shape, threads] of shapes) {
    const compiled = await trainSkipGram(TEXTS, { ...SETTINGS, ...shape }, { threads });
    using files = scratch();
    files.setEnv("LEXNORM_BACKEND", "wasm");
    equal(await isCompiled(), false);
    deepEqual(await trainSkipGram(TEXTS, { ...SETTINGS, ...shape }, { threads }), compiled);
  }
});

Deno.test("with no compiler the WebAssembly kernel runs", async () => {
  using files = scratch();
  files.setEnv("LEXNORM_TOOLS", files.folder);
  files.setEnv("CXX", "no-such-compiler");
  equal(await isCompiled(), false);
});
