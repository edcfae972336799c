import assert from "node:assert/strict";
import { projectWords, shownWords } from "../../lib/embeddings/projection.ts";
import { loadDataset, trainModel } from "../../lib/mod.ts";

const LOWER = { case: "lower", placeholders: true };

Deno.test("the map's errors come with their commonest corrections, and no word is on it twice", () => {
  const documents = [
    {
      tokens: ["U", "u", "u", "lol", "yu", "@ann"],
      labels: ["you", "you", "your", "laughing out loud", "you", "@ann"],
    },
    { tokens: ["you", "ya", "ok", "way"], labels: ["your", "u", "ok", ""] },
  ];
  assert.deepEqual(shownWords(documents, LOWER), [
    { word: "you", erroneous: false },
    { word: "ok", erroneous: false },
    { word: "u", erroneous: true, correction: "you" },
    { word: "yu", erroneous: true, correction: "you" },
    { word: "lol", erroneous: true },
    { word: "ya", erroneous: true },
    { word: "way", erroneous: true },
  ]);
});

Deno.test("a point's neighbours are the nearest by cosine, whatever the vectors' lengths", async () => {
  const words = [{ word: "a" }, { word: "b" }, { word: "c", correction: "b" }, { word: "d" }];
  const vectors = [[30, 40], [-1, 0], [1, 0], [0, 0]].map((vector) => Float32Array.from(vector));
  const { near, cosine } = (await projectWords(words, vectors, 1))[2];
  assert.deepEqual({ near, cosine }, { near: [0, 60, 3, 0, 1, -100], cosine: -1 });
});

Deno.test("a correction that is never a token has a vector of its own, and the map fits in a record", async () => {
  const sample = await loadDataset("sample");
  using model = await trainModel(sample, { preset: "quick", settings: { epochs: 1 } });
  const { tsne } = await model.artefacts(), words = tsne.after.map(({ word }) => word);
  assert.equal(tsne.after.filter(({ correction }) => words.includes(correction)).length, 50);
  assert.equal(new Set(words).size, 100);
  assert.ok(JSON.stringify(tsne).length < 24_000);
  const [vector] = await model.normaliser.vectorsOf(["zzyzx"], sample.train);
  assert.deepEqual([vector], await model.normaliser.vectorsOf(["zzyzx"]));
  assert.ok(vector.some((value) => value !== 0));
});
