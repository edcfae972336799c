/** What notebook 10 says of the published runs. */
import { deepEqual, equal, ok } from "node:assert/strict";
import { mean, storedFindings, storedRecipeStudy, storedRun } from "../../lib/mod.ts";
import { between, cellsOf, MAINTNORM, TWITTER, US } from "./stored_cells.ts";
import { assertGap } from "./stored_gaps.ts";

const findings = await storedFindings();
const OPEN = "can't tell", FAILS = "does not hold";

Deno.test("10: every comparison holds but those that the prose names", () => {
  const others = findings.filter(({ verdict }) => verdict !== "holds");
  deepEqual(others.map(({ dataset, comparison, verdict }) => [dataset, comparison, verdict]), [
    [TWITTER, "normal − Cauchy", OPEN],
    [US, "random − ELMo", OPEN],
    [TWITTER, "ELMo's mix − its layer 0", FAILS],
    [US, "ELMo's mix − its layer 0", OPEN],
    [TWITTER, "flagger's gain, words", OPEN],
    [TWITTER, "ELMo − Word2Vec", FAILS],
    [TWITTER, "ELMo − FastText", FAILS],
    [US, "ELMo − Word2Vec", OPEN],
    [US, "ELMo − FastText", OPEN],
    [TWITTER, "layer 0 − FastText", FAILS],
    [TWITTER, "Bi-GRU − lookup", FAILS],
    [TWITTER, "with the dictionary − lookup", OPEN],
    [TWITTER, "the same, both without 15% of the tweets", OPEN],
  ]);
  ok(findings.length > 40);
  deepEqual(findings.filter(({ seeds }) => seeds < 3).map(({ claim }) => claim), ["preset"]);
});

Deno.test("10: the gaps are of the sizes that it gives", async () => {
  for (
    const [comparison, dataset, lies, low, high] of [
      ["normal − Cauchy", TWITTER, "above 0", 0.01, 0.02],
      ["random − co-occurrence", TWITTER, "around 0", -0.005, 0.005],
      ["random − co-occurrence", US, "above 0", 0.005, 0.015],
      ["random − FastText", TWITTER, "below 0", -0.015, -0.005],
      ["random − ELMo", US, "around 0", 0.004, 0.009],
      ["ELMo − BERT", TWITTER, "above 0", 0, 0.03],
      ["with − without", TWITTER, "above 0", 0.35, 0.36],
      ["flagger's gain, words", TWITTER, "around 0", -0.001, 0.001],
      ["ELMo − Word2Vec", TWITTER, "below 0", -0.025, -0.015],
      ["ELMo − FastText", TWITTER, "below 0", -0.025, -0.015],
      ["layer 0 − FastText", TWITTER, "below 0", -0.012, 0],
      ...["Word2Vec", "FastText", "BERT"].flatMap((other) => [
        [`ELMo − ${other}`, US, "around 0", 0.003, 0.007],
        [`ELMo − ${other}`, MAINTNORM, "above 0", 0, 1],
      ]),
      ["the same, both without 15% of the tweets", TWITTER, "below 0", -0.02, 0],
    ]
  ) {
    between(
      (await assertGap(comparison, dataset, lies)).difference,
      low,
      high,
      `${comparison} on ${dataset}`,
    );
  }
});

Deno.test("10: the one full-size run scores 0.783, and choosing on the test set adds about a thousandth", async () => {
  const request = { dataset: TWITTER, embedding: "normal", preset: "paper", settings: { refit: false } };
  const full = await storedRun(request), { stopping } = await cellsOf("controls", TWITTER);
  const small = (await cellsOf("table3", TWITTER))["normal-learned"];
  deepEqual([full.scores.model.paper.f1, small.value, stopping.value].map((f1) => f1.toFixed(3)), [
    "0.783",
    "0.805",
    "0.797",
  ]);
  equal(
    findings.filter(({ claim }) => claim === "preset").length,
    1,
    "the prose says that refit has not been run",
  );
  for (const runs of [[full], stopping.runs]) {
    const gains = runs.map(({ curve }) => {
      const best = (key) =>
        curve.filter(({ dev }) => dev !== undefined).toSorted((a, b) => a[key] - b[key]).at(-1);
      return best("test").test - best("dev").test;
    });
    between(mean(gains), 0, 0.002, "the gain from choosing on the test set");
  }
});

Deno.test("10: no step toward the authors' recipe makes a measurable difference, and the last is 0.006 behind", async () => {
  const [, ...steps] = await storedRecipeStudy();
  equal(steps.length, 6);
  for (const { step, low, high } of steps) ok(low < 0 && high > 0, step);
  const { difference, low, high } = steps.at(-1);
  deepEqual([difference.toFixed(3), ((high - low) / 2).toFixed(2)], ["-0.006", "0.02"]);
  ok(high > 0.01, "a gain of 0.01 is not ruled out");
});
