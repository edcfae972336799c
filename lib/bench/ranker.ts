/** The ranker on text that it has not seen, beside SymSpell, which only looks each word up. */
import { range } from "../base/collections.ts";
import { randomStream } from "../base/random.ts";
import { loadDataset } from "../data/dataset.ts";
import type { Document } from "../data/document.ts";
import { trainModel } from "../models/train.ts";
import { Background } from "../systems/ranker/background.ts";
import { Ranker } from "../systems/ranker/ranker.ts";
import { type Benchmark, type BenchRow, converse, median, peerPython, peerScript } from "./benchmark.ts";

const TURNS = 4;

/** Documents of one 500-letter token, no two alike. */
function longTokens(): Document[] {
  const random = randomStream(0, "long tokens");
  return range(2000).map(() => ({
    tokens: [String.fromCharCode(...range(500).map(() => 97 + 26 * random()))],
  }));
}

export const RANKER_BENCHMARK: Benchmark = {
  names: ["ranker", "ranker-long-tokens"],
  async run({ monitor }) {
    const twitter = await loadDataset("twitter", { monitor });
    using model = await trainModel(twitter, { system: "ranker", monitor });
    using peer = converse([
      await peerPython(["symspellpy==6.10.1"], monitor),
      peerScript("symspell_peer.py"),
    ]);
    const state = await (model.normaliser as Ranker).state(), indexes = new Background(state.background);

    const race = async (name: string, documents: readonly Document[]): Promise<BenchRow> => {
      const tokens = documents.flatMap((document) => document.tokens),
        ours: number[] = [],
        theirs: number[] = [];
      let peerName = "";
      for (const _turn of range(TURNS)) {
        // A new ranker has an empty cache, so every turn meets the text for the first time.
        const ranker = new Ranker(state, model.convention, indexes), started = performance.now();
        await ranker.propose(documents);
        ours.push(1000 * tokens.length / (performance.now() - started));
        const { seconds, version } = await peer.ask<{ seconds: number; version: string }>(tokens);
        theirs.push(tokens.length / seconds);
        peerName = `symspellpy ${version}`;
      }
      return { name, unit: "tokens/s", ours: median(ours.slice(1)), peer: median(theirs.slice(1)), peerName };
    };
    return [await race("ranker", twitter.test), await race("ranker-long-tokens", longTokens())];
  },
};
