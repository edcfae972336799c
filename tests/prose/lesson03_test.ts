import { equal, ok } from "node:assert/strict";
import { embeddingRows, mean, storedFindings } from "../../lib/mod.ts";
import { between, cellsOf, MAINTNORM, TWITTER, US } from "./stored_cells.ts";

const randomCells = async (dataset) =>
  Object.values(await cellsOf("table3", dataset)).filter(({ baseline }) => !baseline);

function isCauchyLast(cells, figure) {
  return ["learned", "frozen"].every((row) =>
    cells.filter((cell) => cell.row === row).sort((a, b) => a[figure] - b[figure])[0].column === "Cauchy"
  );
}

Deno.test("notebook 03: on Twitter we are near the paper, the intervals overlap, and lookup is above", async () => {
  const cells = await randomCells(TWITTER), { lookup } = await cellsOf("table3", TWITTER);
  equal(cells.length, 6);
  for (const { value, published, variant } of cells) between(value - published, -0.02, 0.02, variant);
  ok(isCauchyLast(cells, "value") && isCauchyLast(cells, "published"));
  ok(Math.max(...cells.map(({ low }) => low)) < Math.min(...cells.map(({ high }) => high)));
  ok(cells.every(({ value }) => value < lookup.value));
});

Deno.test("notebook 03: the US scores are under the paper's, MaintNorm's are higher, and Cauchy gains on neither", async () => {
  const [us, maintNorm] = [await randomCells(US), await randomCells(MAINTNORM)];
  ok(us.every(({ value, published }) => value < published));
  ok(maintNorm.every(({ value }) => value > 0.85));
  ok(isCauchyLast(us, "value") && isCauchyLast(maintNorm, "value"));
});

Deno.test("notebook 03: the paired test puts Cauchy a point or so behind on Twitter, and freezing changes little", async () => {
  const { difference, low } = (await storedFindings())
    .find(({ dataset, comparison }) => dataset === TWITTER && comparison === "normal − Cauchy");
  ok(low > 0);
  between(difference, 0.005, 0.018, "normal less Cauchy");
  for (const dataset of [TWITTER, US, MAINTNORM]) {
    const cells = await cellsOf("table3", dataset);
    for (const name of ["uniform", "normal", "cauchy"]) {
      between(
        cells[`${name}-learned`].value - cells[`${name}-frozen`].value,
        -0.01,
        0.01,
        `freezing ${name}`,
      );
    }
  }
});

Deno.test("notebook 03: a random vector is no nearer to its correction than chance, before training or after", async () => {
  const cells = await cellsOf("table3", TWITTER);
  for (const name of ["uniform", "normal", "cauchy"]) {
    const [run] = cells[`${name}-learned`].runs;
    for (const when of ["before", "after"]) {
      const errors = (await embeddingRows(run, { when })).filter(({ correction }) => correction);
      equal(errors.length, 50);
      between(mean(errors.map(({ cosine }) => cosine)), -0.02, 0.02, `${name}'s mean cosine`);
      ok(errors.filter(({ nearest, correction }) => nearest.includes(correction)).length <= 7);
    }
  }
});
