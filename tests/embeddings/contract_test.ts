import { randomVectors } from "../../lib/embeddings/random.ts";
import { embeddingContract, REPORTS } from "./contract.ts";

embeddingContract("uniform", { pinned: { version: 1, sum: 13.69 } });
embeddingContract("normal", { pinned: { version: 1, sum: -28.85 } });
embeddingContract("cauchy", { pinned: { version: 1, sum: 526.47 } });
embeddingContract("onehot", { pinned: { version: 1, sum: -23.27 } });
embeddingContract("cumulative", { pinned: { version: 1, sum: -13.96 } });
embeddingContract("tfidf", { pinned: { version: 1, sum: -15.84 } });
embeddingContract("onehot-pca", { pinned: { version: 1, sum: -15.98 } });
embeddingContract("cumulative-pca", { pinned: { version: 1, sum: -21.89 } });
embeddingContract("tfidf-pca", { pinned: { version: 1, sum: -26.88 } });
embeddingContract("word2vec", { pinned: { version: 1, sum: -30.08 } });
embeddingContract("fasttext", { pinned: { version: 1, sum: -32.38 } });
embeddingContract("vectors", {
  pinned: { version: 1, sum: -7.16 },
  vectors(files) {
    const words = new Set(REPORTS.train.slice(0, 100).flatMap(({ tokens }) => tokens));
    const { vectorOf } = randomVectors("normal", { width: 50 });
    return files.write(
      "glove.txt",
      [...words].map((word) => `${word} ${vectorOf(word).join(" ")}\n`).join(""),
    );
  },
});
