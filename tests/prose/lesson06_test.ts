/** What notebook 06 says of the published runs. */
import { deepEqual, equal, ok } from "node:assert/strict";
import { between, cellsOf, MAINTNORM, TWITTER, US } from "./stored_cells.ts";
import { assertGap } from "./stored_gaps.ts";

const [twitter, us, maintnorm] = await Promise.all([TWITTER, US, MAINTNORM].map((d) => cellsOf("table5", d)));
const bestOf = (cells) => Object.values(cells).sort((a, b) => b.value - a.value)[0].variant;

Deno.test("06: on Twitter ELMo is measurably ahead of BERT, and behind random vectors, Word2Vec and FastText", async () => {
  await assertGap("ELMo − BERT", TWITTER, "above 0");
  await assertGap("random − ELMo", TWITTER, "above 0");
  await assertGap("ELMo − Word2Vec", TWITTER, "below 0");
  await assertGap("ELMo − FastText", TWITTER, "below 0");
});

Deno.test("06: on US Accidents the pre-trained kinds are within a point, and none is above random vectors", async () => {
  const values = ["word2vec", "fasttext", "elmo", "bert"].map((kind) => us[kind].value);
  between(Math.max(...values) - Math.min(...values), 0, 0.01, "their spread");
  ok(Math.max(...values) < us.random.value);
  await assertGap("random − ELMo", US, "around 0");
});

Deno.test("06: ELMo has the best score on MaintNorm", () => equal(bestOf(maintnorm), "elmo"));

Deno.test("06: only random vectors and BERT on US Accidents are 0.05 under the paper, and all of Table 3 is low there", async () => {
  const far = [twitter, us].flatMap(Object.values).filter(({ value, published }) => published - value > 0.05);
  deepEqual(far.map(({ dataset, variant }) => [dataset, variant]), [[US, "random"], [US, "bert"]]);
  const table3 = Object.values(await cellsOf("table3", US)).filter(({ published }) => published);
  equal(table3.length, 6);
  for (const { variant, value, published } of table3) {
    between(published - value, 0.02, 1, `${variant}'s shortfall`);
  }
});

Deno.test("06: layer 0 beats the mix on Twitter, where it is level with random vectors and the paper", async () => {
  const { difference } = await assertGap("ELMo's mix − its layer 0", TWITTER, "below 0");
  between(-difference, 0.01, 0.02, "layer 0's lead");
  await assertGap("ELMo's mix − its layer 0", US, "around 0");
  await assertGap("layer 0 − FastText", TWITTER, "below 0");
  const { value } = (await cellsOf("controls", TWITTER))["elmo-layer0"];
  between(value - twitter.elmo.published, -0.005, 0.005, "layer 0 over the paper's ELMo");
  between(value - twitter.random.value, -0.003, 1, "layer 0 over random vectors");
});
