/** Word2Vec beside gensim and FastText beside fastText: the same accident narratives, settings and threads. */
import { join } from "node:path";
import { sum } from "../base/collections.ts";
import { resolveSettings } from "../base/settings.ts";
import { inferConvention } from "../data/convention.ts";
import { loadDataset } from "../data/dataset.ts";
import { Resources } from "../data/resources.ts";
import type { EmbeddingKind } from "../embeddings/embedding.ts";
import { corpusOf } from "../embeddings/pretraining.ts";
import { fastText, skipGramSettings, word2vec } from "../embeddings/skipgram/kinds.ts";
import { trainSkipGram } from "../embeddings/skipgram/train.ts";
import { VectorTable } from "../embeddings/vectors/table.ts";
import { correctionRanks, readVectors } from "../embeddings/word_vectors.ts";
import { threadCount } from "../engine/hardware.ts";
import { runTool } from "../engine/install.ts";
import { type Benchmark, peerPython, peerScript } from "./benchmark.ts";

const PACKAGES = ["gensim==4.4.0", "fasttext-wheel==0.9.2"];
/** Half of them, which keeps each benchmark under a minute. */
const NARRATIVES = 20_000;

function benchmarkOf(kind: EmbeddingKind, peerName: string): Benchmark {
  const names = [kind.name, `${kind.name}-quality`] as const;
  return {
    names,
    async run({ monitor, folder }) {
      const python = await peerPython(PACKAGES, monitor),
        dataset = await loadDataset("us-accidents-1k", { monitor });
      const job = {
        resources: new Resources(dataset, {}, monitor),
        convention: inferConvention(dataset.train),
        monitor,
      };
      const documents = await (await corpusOf(job, { limit: NARRATIVES, withTraining: true })).documents();
      const settings = skipGramSettings(resolveSettings(kind.settings, "cpu"));
      const words = settings.epochs * sum(documents.map(({ length }) => length));

      const started = performance.now(),
        ours = new VectorTable(await trainSkipGram(documents, settings, { monitor }));
      const seconds = (performance.now() - started) / 1000;

      const [corpus, vectors] = [join(folder, "corpus.txt"), join(folder, "vectors.bin")];
      await Deno.writeTextFile(corpus, documents.map((tokens) => `${tokens.join(" ")}\n`).join(""));
      const args = [
        peerScript("word_vectors.py"),
        corpus,
        vectors,
        String(threadCount()),
        JSON.stringify(settings),
      ];
      const peerSeconds = Number(await runTool(python, args, monitor));

      const quality = (table: VectorTable): number =>
        correctionRanks(table, dataset.train).meanReciprocalRank;
      return [
        { name: names[0], unit: "words/s", ours: words / seconds, peer: words / peerSeconds, peerName },
        {
          name: names[1],
          unit: "mean reciprocal rank",
          ours: quality(ours),
          peer: quality(await readVectors(vectors)),
          peerName,
        },
      ];
    },
  };
}

export const WORD_VECTOR_BENCHMARKS: readonly Benchmark[] = [
  benchmarkOf(word2vec, "gensim 4.4"),
  benchmarkOf(fastText, "fastText 0.9.2"),
];
