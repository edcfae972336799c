import { ok } from "node:assert/strict";
import { between, cellsOf, TWITTER, US } from "./stored_cells.ts";

const WEIGHTINGS = ["onehot", "cumulative", "tfidf"];

Deno.test("notebook 04: scaled counts score like random vectors, and far above the paper on Twitter", async () => {
  const { cumulative } = await cellsOf("table4", TWITTER);
  between(cumulative.value, 0.79, 0.81, "cumulative");
  ok(cumulative.value - cumulative.published > 0.1);
  for (const dataset of [TWITTER, US]) {
    const { random, cooccurrence } = await cellsOf("table5", dataset);
    between(random.value - cooccurrence.value, -0.02, 0.02, `random less co-occurrence on ${dataset}`);
  }
});

Deno.test("notebook 04: the weighting hardly matters, and PCA costs a little on Twitter alone", async () => {
  for (const [dataset, least, most] of [[TWITTER, 0, 0.02], [US, -0.02, 0.002]]) {
    const cells = await cellsOf("table4", dataset), scores = WEIGHTINGS.map((name) => cells[name].value);
    ok(Math.max(...scores) - Math.min(...scores) < 0.012);
    for (const name of WEIGHTINGS) {
      between(
        cells[name].value - cells[`${name}-pca`].value,
        least,
        most,
        `PCA's cost to ${name} on ${dataset}`,
      );
    }
  }
});

Deno.test("notebook 04: unscaled, Twitter falls most of the way to the paper's score, and the US reports below it", async () => {
  const [twitter, us] = await Promise.all([TWITTER, US].map(async (dataset) => {
    const { cooccurrence: { value, published } } = await cellsOf("table5", dataset);
    const unscaled = (await cellsOf("controls", dataset))["cooccurrence-unscaled"].value;
    return { fall: value - unscaled, left: unscaled - published };
  }));
  between(twitter.fall, 0.08, 0.105, "the fall on Twitter");
  between(twitter.left, 0, twitter.fall, "what is left of the gap");
  between(us.fall, 0.17, 0.23, "the fall on the US reports");
  ok(us.left < -0.1);
});
