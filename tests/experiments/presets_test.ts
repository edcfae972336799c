import { deepEqual, doesNotMatch, equal, match, ok, rejects } from "node:assert/strict";
import { findMatches } from "../../lib/experiments/claims/findings.ts";
import { shortened } from "../../lib/experiments/short_pretraining.ts";
import { storeRun } from "../../lib/experiments/store.ts";
import { systemNamed } from "../../lib/models/registry.ts";
import {
  claimsFigure,
  claimTable,
  findTable,
  isDatasetAtHand,
  resultsFigure,
  resultsTable,
  runsFrame,
  testClaims,
  verdictsTable,
} from "../../lib/mod.ts";
import { lexnorm } from "../command.ts";
import { isolated, LOOKUP, standIn, WORDS } from "./stand_ins.ts";

const TWITTER = { datasets: ["twitter"] }, ON_CPU = { device: "CPU (Test Chip)" };
const [low, high] = [WORDS, LOOKUP].map(({ scores }) => scores.model.paper.f1.toFixed(4));
const publish = async (request, options?) => await storeRun(await standIn(request, options), true);

Deno.test("a few paper runs show beside the cpu ones, with their device, and no mean mixes them", async () => {
  using files = isolated();
  await publish({}, ON_CPU);
  await publish({ seed: 2 }, ON_CPU);
  await storeRun(await standIn({ seed: 3 }, ON_CPU));
  await publish({ preset: "paper" }, { like: LOOKUP });

  const { text } = await resultsTable("table3", TWITTER);
  match(text, new RegExp(`learned +ours, cpu preset +not run +${low} ±\\S+ ×3 \\(1 of 3 runs yours\\)`));
  match(
    text,
    new RegExp(`\n +ours, paper preset, Test Card 9000 +not run +${high} ±\\S+ +not run\n +published`),
  );
  match(text, /Ours: cpu preset, on CPU \(Test Chip\); paper preset, on Test Card 9000/);
  doesNotMatch((await resultsTable("table3", { ...TWITTER, preset: "cpu" })).text, /Test Card/);

  const { data, layout } = (await resultsFigure("table3", "twitter")).spec;
  deepEqual(data.map(({ name, x }) => [name, x.length]), [["ours, cpu preset", 1], ["published", 6], [
    "ours, paper preset",
    1,
  ]]);
  ok(layout.yaxis.ticktext.includes("learned, Normal (cpu: 1 of 3 runs yours)"));
  match(layout.title.text.replaceAll("<br>", " "), /paper preset, on Test Card 9000/);

  const printed = async (...more) =>
    (await lexnorm(files, ["tables", "table3", "--dataset", "twitter", ...more])).out;
  match(await printed(), / 3 +cpu +CPU \(Test Chip\), 1 of 3 runs yours\n.* 1 +paper +Test Card 9000\n/);
  match(
    await printed("--format", "csv"),
    /,cpu,3,.*,CPU \(Test Chip\),1,\n.*,paper,1,.*,Test Card 9000,0,\n/,
  );

  const frame = await runsFrame();
  deepEqual(frame.groupby(["preset"]).col(["yours"]).sum().values.sort(), [["cpu", 1], ["paper", 0]]);
  deepEqual(frame.hidden.values.sort(), [128, 128, 128, 512]);
  deepEqual(frame.cell.values, Array(4).fill("gru"));
  deepEqual(frame.version.values, Array(4).fill(1));
});

Deno.test("a table finds runs with short pre-training, says their size, and prefers full ones to them", async () => {
  using _files = isolated();
  const request = { embedding: "word2vec", preset: "paper" };
  for (const seed of [1, 2]) await publish({ ...shortened(request).run, seed });
  const shown = async () => (await resultsTable("table5", TWITTER)).text;
  match(await shown(), /×2 \(short pre-training\)[^]*Word2Vec makes 3 passes \(the paper's: 50\)/);
  match((await resultsFigure("table5", "twitter")).text, /Word2Vec makes 3 passes/);
  await publish(request, { like: LOOKUP });
  match(await shown(), new RegExp(`${high} ±\\S+ +not run`));
  doesNotMatch(await shown(), /hort pre-training/);
});

Deno.test("a comparison moves to the paper preset only when both sides have their three seeds", async (t) => {
  using _files = isolated();
  const found = async () => {
    const { cells } = (await findMatches()).find(({ comparison }) => comparison.label === "normal − uniform");
    return cells.map(({ preset, runs }) => `${preset} ${runs.length}`).join();
  };
  for (const seed of [1, 2, 3]) {
    for (const embedding of ["normal", "uniform", "cauchy"]) await publish({ embedding, seed }, ON_CPU);
    await publish({ seed, preset: "paper" });
  }
  for (const seed of [1, 2, 3]) {
    equal(await found(), "cpu 3,cpu 3");
    await storeRun(await standIn({ embedding: "uniform", seed, preset: "paper" }), seed > 1);
  }
  equal(await found(), "paper 3,paper 3");

  const ignore = !isDatasetAtHand("twitter");
  await t.step({
    name: "and its findings name the preset and count the reader's runs",
    ignore,
    async fn() {
      const findings = await testClaims();
      match(
        claimTable("distribution", findings).text,
        /uniform .* paper +1 of 6 runs yours\n.*Cauchy .* cpu\n/,
      );
      match(
        verdictsTable(findings).text,
        /paper and cpu .*1 of 6 runs yours[^]*paper. Device: Test Card 9000/,
      );
      ok(
        claimsFigure(findings, "twitter").spec.layout.yaxis.ticktext[0].endsWith(
          "(paper preset, 1 of 6 runs yours)",
        ),
      );
    },
  });
});

Deno.test("an option passes by only the cells that have no use for it, and a real fault shows", async () => {
  using files = isolated();
  const tableOf = (...requests) => ({
    name: "mixed",
    title: "Mixed",
    metric: "paper",
    datasets: ["sample"],
    cells: () => requests.map((request, i) => ({ variant: `${i}`, column: `${i}`, request })),
  });
  const mixed = tableOf({ system: "lookup" }, { embedding: "word2vec" });
  await rejects(findTable(mixed, { settings: { hidden: -1 } }), /hidden must be a whole number/);
  await rejects(findTable(mixed, { settings: { hiden: 1 } }), /Unknown setting "hiden"/);
  await rejects(findTable(mixed, { corpus: files.path("absent.txt") }), /absent.txt: no such file/);

  const uses = ({ hidden }) => hidden === 7 ? undefined.length : [];
  const faulty = tableOf({ system: { ...systemNamed("word-gru"), uses } }, {});
  await rejects(findTable(faulty, { settings: { hidden: 7 } }), TypeError);

  const layers = tableOf({ embedding: "elmo" }, { system: "bert-ff" });
  const { cells } = await findTable(layers, { settings: { "embedding.layer": "mix" } });
  deepEqual(cells.map(({ run }) => run.settings), [{ "embedding.layer": "mix" }, {}]);
});
