import { deepEqual, equal, match, notEqual, ok, rejects } from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { projectPath } from "../../lib/base/paths.ts";
import { planTable } from "../../lib/experiments/find_table.ts";
import {
  datasetOf,
  findRun,
  findTable,
  listRuns,
  loadDataset,
  predictionsOf,
  runExperiment,
  score,
  trainModel,
  writeDocuments,
} from "../../lib/mod.ts";
import { requestOf } from "../../lib/course/explorers/wanted_model.ts";
import { resolveRecipe, settingsOf } from "../../lib/models/recipe.ts";
import { runId, storeRun } from "../../lib/experiments/store.ts";
import { summariseDataset } from "../../lib/data/dataset.ts";
import { finished, lexnorm, startLexnorm, until } from "../command.ts";
import { scratch } from "../scratch.ts";
import { isolated } from "./stand_ins.ts";

const sample = await loadDataset("sample");

/** The arguments that run Table 3 on a user's own small files. */
async function ownTable(files, ...more) {
  await writeDocuments(files.path("train.norm"), sample.train.slice(0, 40));
  await writeDocuments(files.path("test.norm"), sample.test.slice(0, 20));
  return [
    "reproduce",
    "table3",
    "--train",
    "train.norm",
    "--test",
    "test.norm",
    "--preset",
    "quick",
    "--set",
    "tsne=false",
    ...more,
  ];
}

const results = async () =>
  (await listRuns()).map(({ id, scores, curve, predictions }) => ({ id, scores, curve, predictions }));

Deno.test("a run is found only once it is run, and its record gives its scores again", async () => {
  using files = isolated();
  const request = { dataset: "sample", preset: "quick", settings: { epochs: 3 } };
  equal(await findRun(request), undefined);
  const run = await runExperiment(request);
  deepEqual(
    [await findRun(request), await runExperiment(request)],
    Array(2).fill(JSON.parse(JSON.stringify(run))),
  );
  deepEqual(files.list("results"), ["local"]);
  for (const stage of ["model", "dictionary"]) {
    deepEqual(score(sample.test, predictionsOf(run, sample.test, stage)), run.scores[stage]);
  }
  const { low, high } = run.intervals.model.paper, { before, after } = run.artefacts.tsne;
  ok(low < run.scores.model.paper.f1 && run.scores.model.paper.f1 < high);
  deepEqual([before.length, after.filter(({ erroneous }) => erroneous).length, run.curve.length], [
    100,
    50,
    3,
  ]);
  for (
    const other of [{ seed: 2 }, { dev: true }, { settings: { epochs: 4 } }, {
      backend: run.backend === "wasm" ? "native" : "wasm",
    }]
  ) {
    equal(await findRun({ ...request, ...other }), undefined);
  }
});

Deno.test("only publishing writes to runs, and the reader's own record is preferred and marked", async () => {
  using files = isolated();
  const request = { dataset: "sample", system: "lookup" };
  const { id } = await runExperiment(request);
  equal((await runExperiment(request, { publish: true })).own, false);
  deepEqual([files.list("results/runs"), files.list("results/local")], [[`${id}.json`], []]);
  await runExperiment(request, { force: true });
  deepEqual([(await findRun(request)).own, (await findRun(request, { publishedOnly: true })).own], [
    true,
    false,
  ]);

  const { cells } = await findTable("table3", { datasets: ["sample"] });
  deepEqual(cells.filter(({ value }) => value !== undefined).map(({ variant }) => variant), ["lookup"]);
  files.write(`results/local/${id}.json`, `{"format": 2}`);
  await rejects(findRun(request), /format version 2/);
  files.write(`results/local/${id}.json`, `{"format": 1, "con`);
  await rejects(findRun(request), /not a whole run record/);
});

Deno.test("a run's id follows its data, settings, versions and backend, however they were spelt", async () => {
  const id = async (options, dataset = "twitter") =>
    runId(await resolveRecipe(await summariseDataset(dataset), options), false, "native");
  const plain = await id({});
  equal(
    await id({
      system: "Word-GRU",
      embedding: "normal",
      seed: 1,
      settings: { hidden: "128", "embedding.frozen": "no" },
    }),
    plain,
  );
  notEqual(await id({}, "us-accidents-1k"), plain);
  const recipe = await resolveRecipe(await summariseDataset("twitter"), {});
  notEqual(runId({ ...recipe, versions: { ...recipe.versions, normal: 0 } }, false, "native"), plain);
  notEqual(runId(recipe, false, "wasm"), plain);
});

Deno.test("a setting reaches the cells that have it, and passes the others by", async () => {
  const cell = (system) => ({ variant: system, column: system, request: { system } });
  const table = {
    name: "mixed",
    metric: "paper",
    datasets: ["sample"],
    cells: () => [cell("lookup"), cell("word-gru")],
  };
  deepEqual((await planTable(table, { settings: { epochs: 2 } })).map(({ run }) => run.settings), [{}, {
    epochs: 2,
  }]);
});

Deno.test("shards in parallel, and two grids at once, give the records of a serial run", async () => {
  using files = isolated();
  const args = await ownTable(files, "--set", "epochs=1", "--variant", "normal-frozen,cauchy-frozen,lookup");
  const serial = await lexnorm(files, [...args, "--jobs", "1"]), expected = await results();
  match(serial.out, /train\.norm +cauchy-frozen +F1 \(paper\) +0\.\d{4}.*your run/);
  equal(expected.length, 3);
  await Deno.remove(files.path("results"), { recursive: true });
  match((await lexnorm(files, [...args, "--shard", "3/3"])).err, /1 done, 0 stored before/);
  const both = await Promise.all([
    lexnorm(files, [...args, "--jobs", "2"]),
    lexnorm(files, [...args, "--shard", "1/3"]),
  ]);
  deepEqual([both.map(({ code }) => code), await results()], [[0, 0], expected]);
  match((await lexnorm(files, args)).err, /0 done, 3 stored before/);
});

Deno.test(
  "a grid outlives Ctrl-C, its time limit and a killed worker",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    using files = isolated();
    const args = await ownTable(files, "--set", "epochs=150", "--variant", "normal-frozen");
    const saving = { LEXNORM_CHECKPOINT_SECONDS: "0.001" };
    const checkpoint = () => {
      const folder = files.list("cache/checkpoints").find((name) => !name.endsWith(".lock"));
      return Deno.statSync(files.path(`cache/checkpoints/${folder}/training-word-gru.checkpoint`)).mtime
        .getTime();
    };
    const interrupted = startLexnorm(files, args, saving);
    await until(checkpoint);
    interrupted.kill("SIGINT");
    const stopped = await finished(interrupted);
    deepEqual([stopped.code, /not run/.test(stopped.out), /1 left/.test(stopped.err)], [130, true, true]);
    const timed = await lexnorm(files, [...args, "--max-minutes", "0.005"]);
    deepEqual([timed.code, /0 done.*1 left/.test(timed.err)], [0, true]);

    const saved = checkpoint(), grid = startLexnorm(files, args, saving);
    await until(() => checkpoint() > saved);
    Deno.kill(
      Number(Deno.readTextFileSync(`/proc/${grid.pid}/task/${grid.pid}/children`).split(" ")[0]),
      "SIGKILL",
    );
    const { code, err } = await finished(grid);
    match(err, /worker ended with SIGKILL; trying again[^]*Going on from the checkpoint[^]*1 done/);
    deepEqual([code, (await listRuns())[0].curve.length], [0, 150]);
  },
);

Deno.test("a failed run does not stop the others, and is listed at the end", async () => {
  using files = isolated();
  const args = await ownTable(
    files,
    "--set",
    "rate=1e30",
    "--set",
    "clip=0",
    "--variant",
    "normal-learned,lookup",
    "--jobs",
    "1",
  );
  const { code, err } = await lexnorm(files, args);
  match(err, /1 done.*1 failed[^]*These runs failed:\n {2}train\.norm normal-learned: .*diverged/);
  equal(code, 1);
});

Deno.test("a run that stops on development data notes the test score of each epoch, and chooses nothing by it", async () => {
  using _files = isolated();
  const dataset = datasetOf(sample.train.slice(0, 120), sample.test.slice(0, 30));
  const options = { preset: "quick", settings: { epochs: 8, patience: 8, tsne: false } };
  const { curve, scores } = await runExperiment({ dataset, ...options });
  const best = Math.max(...curve.map(({ dev }) => dev));
  equal(curve.findLast(({ dev }) => dev === best).test, scores.model.paper.f1);
  using unwatched = await trainModel(dataset, options);
  deepEqual(score(dataset.test, await unwatched.predict(dataset.test)), scores.model);
});

Deno.test("tables writes CSV, Markdown and LaTeX", async () => {
  using files = scratch();
  const written = (...args) =>
    lexnorm(files, ["tables", ...args], { LEXNORM_RESULTS: projectPath("results") });
  const part = ["table3", "--dataset", "twitter", "--format"];
  match((await written(...part, "csv")).out, /^dataset,variant,[^]*\ntwitter,lookup,cpu,1,0\.8267,/);
  match((await written(...part, "markdown")).out, /\| published \| 0\.7946 \| 0\.8022 \|/);
  match((await written(...part, "latex")).out, /& published & 0\.7946 & 0\.8022 &[^]*\\end\{table\}/);
  match((await written("--format", "csv")).err, /A CSV holds one table/);
});

Deno.test("a record with very many edits is stored small, and read back whole", async () => {
  using files = isolated();
  const run = await runExperiment({ dataset: "sample", system: "lookup" });
  run.predictions.model.edits = Array.from({ length: 60_000 }, (_, i) => i % 50);
  await storeRun(run);
  ok(Deno.statSync(files.path(`results/local/${run.id}.json`)).size < 50_000);
  deepEqual((await findRun({ dataset: "sample", system: "lookup" })).predictions, run.predictions);
});

Deno.test("a paper run with no refit is trained again with none", async () => {
  const settings = { refit: false };
  const run = await findRun({ dataset: "twitter", embedding: "normal", preset: "paper", settings });
  deepEqual((await requestOf(run)).settings, settings);
});

Deno.test("published records are small and of today's code, or released and stored again", async () => {
  const released = globSync(projectPath("tests/fixtures/released/*/runs.json"))
    .flatMap((path) => Object.keys(JSON.parse(Deno.readTextFileSync(path))));
  for (const { id, config, versions, backend, checksums } of await listRuns({ publishedOnly: true })) {
    ok(Deno.statSync(projectPath("results/runs", `${id}.json`)).size < 200_000, `${id} is too large`);
    const recipe = await resolveRecipe(await summariseDataset(config.dataset), {
      ...config,
      settings: settingsOf(config),
    });
    const today = runId(recipe, config.split === "dev", backend);
    if (released.includes(id) && versions[config.system] < recipe.versions[config.system]) {
      ok(existsSync(projectPath("results/runs", `${today}.json`)), `${id} was not stored again`);
    } else deepEqual([recipe.versions, recipe.checksums, today], [versions, checksums, id]);
  }
});
