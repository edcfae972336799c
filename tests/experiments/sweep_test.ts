import { deepEqual, equal, match, notEqual, ok, rejects } from "node:assert/strict";
import { sweep } from "../../lib/course/sweep.ts";
import { systemNamed } from "../../lib/models/registry.ts";
import {
  concatEmbeddings,
  datasetOf,
  defineEmbedding,
  developmentSplit,
  linePlot,
  listRuns,
  loadDataset,
  mean,
  range,
  runSweep,
  score,
  Stopped,
  trainModel,
} from "../../lib/mod.ts";
import { isolated } from "./stand_ins.ts";

const sample = await loadDataset("sample"), mine = datasetOf(sample.train.slice(0, 60));
const small = { preset: "quick", settings: { epochs: 6, layers: 1, tsne: false } };

Deno.test("a sweep of a dataset in memory gives, from workers, the scores of plain trainings", async () => {
  using _files = isolated();
  const options = { ...small, grid: { hidden: [16, 2] }, seeds: 2, jobs: 2 };
  const result = await sweep(mine, options), { train, test } = developmentSplit(mine), scores = [];
  for (const seed of [1, 2]) {
    using model = await trainModel(datasetOf(train), { ...result.points[0].options, seed });
    scores.push(score(test, await model.predict(test), model.convention).paper.f1);
  }
  ok(mean(scores) > 0);
  deepEqual(result.rows.map(({ hidden, seeds, yours }) => [hidden, seeds, yours]), [[16, 2, 2], [2, 2, 2]]);
  equal(result.rows[0].score, mean(scores));
  equal(result.best.value, Math.max(...result.rows.map(({ score }) => score)));
  ok(result.runs.every(({ config }) => config.split === "dev"));

  const [{ x, y, error_y }] = result.figure.spec.data, { score: value, low, high } = result.rows[0];
  deepEqual([x, y[1], error_y.array[1], error_y.arrayminus[1]], [[2, 16], value, high - value, value - low]);
  match(result.text, /Development split of documents, quick preset, mean of 2 seeds, 4 of 4 runs yours/);

  let reports = 0;
  await runSweep(mine, { ...options, monitor: { progress: () => void reports++ } });
  equal(reports, 0);
});

Deno.test("a part with functions runs in this process, and a stopped sweep goes on with what is missing", async () => {
  using _files = isolated();
  const lookup = systemNamed("lookup"), stop = new AbortController(), notices = [], seeds = [];
  const own = { ...lookup, name: "own", train: (job) => (seeds.push(job.seed), lookup.train(job)) };
  const options = { grid: { system: [own, "lookup"] }, seeds: 3, jobs: 1 };
  const monitor = {
    signal: stop.signal,
    notice: (text) => void notices.push(text),
    progress: ({ done }) => void (done >= 4 && stop.abort()),
  };
  await rejects(runSweep(mine, { ...options, monitor }), Stopped);
  match(notices[0], /can't be sent to another process, so its runs \(3 of 6\)/);
  equal((await listRuns()).length, 4);
  const { rows, figure } = await sweep(mine, { ...options, preset: "cpu" });
  deepEqual([seeds, rows.map(({ system }) => system), figure.spec.data[0].type], [[1, 2, 3], [
    "own",
    "lookup",
  ], "bar"]);
});

Deno.test("a reader's own embedding is swept beside ours, and an edit of it is trained again", async () => {
  using _files = isolated();
  const swept = (scale) => {
    const length = defineEmbedding({ name: "length", width: 1, vectorOf: (word) => [word.length / scale] });
    const grid = { embedding: ["normal", concatEmbeddings("normal", length)] };
    return sweep(mine, { ...small, settings: { ...small.settings, epochs: 1 }, grid, seeds: 1 });
  };
  deepEqual((await swept(10)).rows.map(({ embedding, seeds }) => [embedding, seeds]), [["normal", 1], [
    "normal+length",
    1,
  ]]);
  await swept(10);
  equal((await listRuns()).length, 2);
  await swept(5);
  equal((await listRuns()).length, 3);
});

Deno.test("a point that fails leaves the others their scores, and a bad grid trains nothing", async () => {
  using _files = isolated();
  for (
    const [options, message] of [
      [{}, /needs a grid/],
      [{ grid: { hidden: 4 } }, /a list of values for "hidden"/],
      [{ grid: { hidden: [] } }, /a list of values/],
      [{ grid: { hidden: [4, 4] } }, /have one name/],
      [{ grid: { hidden: [4, -1] } }, /hidden must be a whole number/],
      [{ grid: { hiden: [4] } }, /Unknown setting "hiden"/],
      [{ grid: { seed: [1, 2] } }, /give their number/],
      [{ grid: { hidden: [4] }, seeds: 0 }, /`seeds` must be a whole number/],
      [{ grid: { hidden: [4] }, stage: "flagger" }, /needs `flagger: true`/],
      [{ grid: { hidden: range(400) } }, /up to 1000 runs/],
    ]
  ) await rejects(sweep(mine, options), message);
  deepEqual(await listRuns(), []);

  const settings = { ...small.settings, clip: 0 };
  const [sane, wild] = await runSweep(mine, {
    ...small,
    settings,
    grid: { rate: { sane: 0.1, wild: 1e30 } },
    seeds: 1,
    jobs: 1,
  });
  deepEqual([sane.values, sane.runs.length, wild.value], [{ rate: "sane" }, 1, undefined]);
  match(wild.failure, /diverged/);
});

Deno.test("a long line's intervals are a band, and a figure's SVG is the same each time", async () => {
  const plot = (title) =>
    linePlot(range(40).map((x) => ({ x, y: x, low: x - 1, high: x + 2 })), { title, x: "x", y: "y" });
  const [band] = plot("A").spec.data, svg = await plot("A").svg();
  deepEqual([band.fill, band.y[0], band.y.at(-1)], ["toself", 2, -1]);
  equal(await plot("A").svg(), svg);
  const clip = (text) => /url\(#(\w+)\)/.exec(text)[1];
  ok(svg.includes(`id="${clip(svg)}"`));
  notEqual(clip(await plot("B").svg()), clip(svg));
});
