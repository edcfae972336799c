/** What notebook 08 says of the published runs. */
import { ok } from "node:assert/strict";
import { findRun, loadDataset, mean, pairsOf, predictionsOf } from "../../lib/mod.ts";
import { between, cellsOf, MAINTNORM, TWITTER, US } from "./stored_cells.ts";
import { assertGap } from "./stored_gaps.ts";

const tables = await Promise.all([TWITTER, US, MAINTNORM].map((dataset) => cellsOf("table7", dataset)));
const STAGES = ["", "-dictionary", "-flagger"];

Deno.test("08: every gap of Table 7 is measurable but the flagger's gain for the word model", async () => {
  for (const dataset of [TWITTER, US]) {
    await assertGap("words − characters", dataset, "above 0");
    await assertGap("the same, with dictionary and flagger", dataset, "above 0");
    await assertGap("dictionary's gain, words", dataset, "above 0");
    await assertGap("dictionary's gain, characters", dataset, "above 0");
    await assertGap("flagger's gain, characters", dataset, "above 0");
    const { difference } = await assertGap("flagger's gain, words", dataset, "around 0");
    between(difference, -0.01, 0.001, `the flagger's gain for words on ${dataset}`);
  }
});

Deno.test("08: words and lookup lead characters everywhere, and on Twitter words need the dictionary", async () => {
  for (const cells of tables) {
    for (const stage of STAGES) {
      const { value, dataset } = cells[`char${stage}`];
      ok(value < cells[`word${stage}`].value && value < cells.lookup.value, `char${stage} on ${dataset}`);
    }
  }
  await assertGap("Bi-GRU − lookup", TWITTER, "below 0");
  await assertGap("with the dictionary − lookup", TWITTER, "around 0");
  const { char, "char-flagger": aided } = tables[0];
  between(aided.value - aided.published, -0.01, 0.01, "the aided character model over the paper's");
  ok(char.value < char.published);
});

Deno.test("08: the flagger never raises recall, and buys more precision for characters than for words", () => {
  for (const cells of tables) {
    const gain = (row, figure) =>
      mean(
        cells[row].runs.map(({ scores }) =>
          scores["dictionary,flagger"].paper[figure] - scores.dictionary.paper[figure]
        ),
      );
    ok(gain("char", "recall") <= 0 && gain("word", "recall") <= 0, cells.char.dataset);
    ok(gain("char", "precision") > gain("word", "precision"), cells.char.dataset);
  }
});

Deno.test("08: on the sample the character model breaks more right words, and makes twice the wrong changes", async () => {
  const { test } = await loadDataset("sample");
  const [characters, words] = await Array.fromAsync(["char-gru", "word-gru"], async (system) => {
    const run = await findRun({ dataset: "sample", system, flagger: true }, { publishedOnly: true });
    const guesses = predictionsOf(run, test).flatMap(({ labels }) => labels);
    const bad = pairsOf(test).filter(([token, right], i) => ![token, right].includes(guesses[i]));
    const broken = bad.filter(([token, right]) => token === right).length;
    return { broken, wrong: bad.length - broken };
  });
  ok(characters.broken > words.broken);
  between(characters.wrong / words.wrong, 1.7, 2.4, "the ratio of wrong changes");
});
