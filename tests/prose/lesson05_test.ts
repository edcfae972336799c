/** What notebook 05 says of the published runs. */
import { ok } from "node:assert/strict";
import { between, cellsOf, MAINTNORM, TWITTER, US } from "./stored_cells.ts";
import { assertGap } from "./stored_gaps.ts";

const [twitter, us, maintnorm] = await Promise.all([TWITTER, US, MAINTNORM].map((d) => cellsOf("table5", d)));
const KINDS = ["random", "word2vec", "fasttext"];

Deno.test("05: on Twitter FastText is measurably ahead of random vectors, Word2Vec is not, and lookup leads", async () => {
  for (const a of KINDS) {
    for (const b of KINDS) between(twitter[a].value, twitter[b].low, twitter[b].high, `${a} beside ${b}`);
    ok(twitter[a].value < twitter.lookup.value, a);
  }
  const fastText = await assertGap("random − FastText", TWITTER, "below 0");
  between(-fastText.difference, 0.005, 0.015, "FastText's lead");
  const word2vec = await assertGap("random − Word2Vec", TWITTER, "around 0");
  between(-word2vec.difference, 0, -fastText.difference, "Word2Vec's lead");
  between(
    twitter.fasttext.value - twitter.fasttext.published,
    0.07,
    0.09,
    "FastText over its published figure",
  );
});

Deno.test("05: on US Accidents both are about a point under random vectors, and all are under the paper", () => {
  for (const kind of ["word2vec", "fasttext"]) {
    between(us.random.value - us[kind].value, 0.005, 0.015, `random over ${kind}`);
    between(us.random.published - us[kind].published, 0.025, 0.045, `the paper's random over ${kind}`);
  }
  for (const kind of KINDS) ok(us[kind].value < us[kind].published, kind);
});

Deno.test("05: on MaintNorm FastText is within a point of random vectors, and Word2Vec well behind", () => {
  between(maintnorm.fasttext.value - maintnorm.random.value, -0.01, 0.01, "FastText over random");
  between(maintnorm.random.value - maintnorm.word2vec.value, 0.015, 1, "random over Word2Vec");
});

Deno.test("05: both put i'm beside im and don't beside dont, and neither puts you beside u", () => {
  for (const kind of ["word2vec", "fasttext"]) {
    const shown = twitter[kind].runs[0].artefacts.embedding.neighbours.slice(0, 4);
    const near = Object.fromEntries(shown.map(({ word, nearest }) => [word, nearest]));
    ok(near.im.includes("i'm") && near.dont.includes("don't") && !near.u.includes("you"), kind);
  }
});
