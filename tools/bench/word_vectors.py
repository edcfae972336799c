"""Trains gensim's Word2Vec or fastText on a tokenised corpus, saves the vectors, and prints the training's seconds."""

import json
import os
import sys
import time

# Their own threads do the work; BLAS's would only compete with them.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from gensim.models import KeyedVectors, Word2Vec

corpus, out, threads, s = sys.argv[1], sys.argv[2], int(sys.argv[3]), json.loads(sys.argv[4])
if subwords := s.get("subwords"):
    import fasttext

    started = time.perf_counter()
    model = fasttext.train_unsupervised(
        corpus, model="skipgram", dim=s["width"], ws=s["window"], neg=s["negatives"], minCount=s["minCount"],
        t=s["subsample"], epoch=s["epochs"], lr=s["rate"], minn=subwords["shortest"], maxn=subwords["longest"],
        bucket=subwords["buckets"], thread=threads, verbose=0,
    )  # fmt: skip
    seconds = time.perf_counter() - started
    vectors = KeyedVectors(s["width"])
    vectors.add_vectors(model.words, [model[word] for word in model.words])
else:
    started = time.perf_counter()
    vectors = Word2Vec(
        corpus_file=corpus, sg=1, vector_size=s["width"], window=s["window"], negative=s["negatives"],
        min_count=s["minCount"], sample=s["subsample"], epochs=s["epochs"], alpha=s["rate"], workers=threads,
    ).wv  # fmt: skip
    seconds = time.perf_counter() - started
vectors.save_word2vec_format(out, binary=True)
print(seconds)
