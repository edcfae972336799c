import { equal, ok } from "node:assert/strict";
import { embeddingRows, mean } from "../../lib/mod.ts";
import { between, cellsOf, MAINTNORM, TWITTER, US } from "./stored_cells.ts";

const GRUS = ["random", "cooccurrence", "word2vec", "fasttext", "elmo"];

Deno.test("notebook 07: with no <SELF> the scores collapse, but not on MaintNorm", async () => {
  for (const dataset of [TWITTER, US, MAINTNORM]) {
    const [plain, selfless] = [await cellsOf("table5", dataset), await cellsOf("table6", dataset)];
    for (const name of GRUS) {
      const loss = plain[name].value - selfless[name].value;
      if (dataset === MAINTNORM) between(loss, 0, 0.05, `${name}'s loss on MaintNorm`);
      else {ok(
          loss > (dataset === US ? Math.max(0.2, plain[name].published - selfless[name].published) : 0.2),
          name,
        );}
    }
  }
});

Deno.test("notebook 07: with no <SELF>, FastText and ELMo lead random vectors, and BERT is last", async () => {
  for (const [dataset, least, most] of [[TWITTER, 0.005, 0.025], [US, 0.03, 0.05]]) {
    const cells = await cellsOf("table6", dataset);
    for (const name of ["fasttext", "elmo"]) {
      between(cells[name].value - cells.random.value, least, most, name);
    }
    ok(GRUS.every((name) => cells[name].value > cells.bert.value));
  }
});

Deno.test("notebook 07: ELMo and Cauchy part on new tokens more than on known ones", async () => {
  const cells = await cellsOf("table5", US);
  const gapIn = (count) => {
    const [elmo, cauchy] = [cells.elmo, cells.random].map(({ runs }) =>
      mean(runs.map(({ artefacts }) => count(artefacts.errors)))
    );
    return elmo - cauchy;
  };
  between(gapIn(({ measurements }) => measurements), 1, 10, "ELMo's extra known measurements");
  between(gapIn(({ changed }) => changed), -15, 15, "its extra normalisation errors");
  ok(gapIn(({ unseen }) => unseen.changed) > 20);
  ok(
    cells.elmo.runs[0].artefacts.errors.examples.slice(0, 6).some(({ seen, predicted }) =>
      !seen && /\d/.test(predicted)
    ),
  );
});

Deno.test("notebook 07: pre-training brings errors near their corrections", async () => {
  const cells = await cellsOf("table5", US);
  for (const name of ["word2vec", "fasttext", "elmo"]) {
    const errors = (await embeddingRows(cells[name].runs[0])).filter(({ correction }) => correction);
    equal(errors.length, 50, `${name} has pairs`);
    const near = errors.filter(({ nearest, correction }) => nearest.includes(correction));
    between(near.length, 33, 42, `the number of errors that ${name} puts near their corrections`);
    if (name === "elmo") ok(["ee", "&"].every((error) => near.some(({ word }) => word === error)));
  }
});
