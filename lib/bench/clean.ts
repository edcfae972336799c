/** The default model learning from a file and cleaning it, beside SymSpell, which only looks each word up. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { range } from "../base/collections.ts";
import { loadDataset } from "../data/dataset.ts";
import { loadCleaner } from "../normalise/mod.ts";
import { tokenise } from "../text/tokenise.ts";
import { type Benchmark, converse, median, peerPython, peerScript } from "./benchmark.ts";

/** The first turns are not counted, since the engine is still compiling the code. */
const TURNS = 20, WARM_UP = 10;

/** Railway accident reports if the mirror has them, or else the sample. */
async function rawTexts(): Promise<string[]> {
  const mirror = Deno.env.get("LEXNORM_MIRROR"), path = mirror && join(mirror, "field_text", "rail.txt");
  if (path && existsSync(path)) return (await Deno.readTextFile(path)).split(/\r?\n/);
  return (await loadDataset("sample")).train.map(({ tokens }) => tokens.join(" "));
}

export const CLEAN_BENCHMARK: Benchmark = {
  names: ["clean"],
  async run({ monitor }) {
    const texts = await rawTexts(),
      tokens = texts.flatMap((text) => tokenise(text).map((token) => token.text));
    const cleaner = await loadCleaner(), ours: number[] = [], theirs: number[] = [];
    using peer = converse([
      await peerPython(["symspellpy==6.10.1"], monitor),
      peerScript("symspell_peer.py"),
    ]);
    let peerName = "";
    for (const _turn of range(TURNS)) {
      // What a cleaner works out about a word stays with what it has learned, so every turn meets the text anew.
      const started = performance.now();
      await (await cleaner.learn(texts)).clean(texts);
      ours.push(1000 * tokens.length / (performance.now() - started));
      const { seconds, version } = await peer.ask<{ seconds: number; version: string }>(tokens);
      theirs.push(tokens.length / seconds);
      peerName = `symspellpy ${version}`;
    }
    return [{
      name: "clean",
      unit: "tokens/s",
      ours: median(ours.slice(WARM_UP)),
      peer: median(theirs.slice(WARM_UP)),
      peerName,
    }];
  },
};
