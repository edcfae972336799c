import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { existsSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { create, WriteEntry } from "tar";
import { projectPath } from "../../lib/base/paths.ts";
import { readRecords, writeRecords } from "../../lib/experiments/queue/archive.ts";
import { queueOf } from "../../lib/experiments/queue/order.ts";
import { publishArchives } from "../../lib/experiments/queue/publish.ts";
import { backlogOf } from "../../lib/experiments/queue/run_queue.ts";
import { Schedule, workersFor } from "../../lib/experiments/queue/schedule.ts";
import { findGpu } from "../../lib/engine/webgpu/probe.ts";
import { listRuns, runExperiment, THREE_DATASETS } from "../../lib/mod.ts";
import { finished, lexnorm } from "../command.ts";
import { isolated, standIn } from "./stand_ins.ts";

async function withNoData(work) {
  using files = isolated();
  for (const name of ["HF_HUB_CACHE", "LEXNORM_MIRROR"]) files.setEnv(name, files.path("nothing"));
  return await work(files);
}

const { runs, withoutBert } = await withNoData(() =>
  queueOf({ datasets: THREE_DATASETS, preset: "paper", backend: "webgpu" })
);
const labels = runs.map(({ label }) => label);

Deno.test("the queue confirms the recipe, then does Table 3, Table 5 on Twitter, the claims' seeds and the rest", () => {
  const { dataset, embedding, preset, seed, settings } = runs[0].recipe.config;
  deepEqual([dataset, embedding, settings["embedding.frozen"], preset, seed], [
    "twitter",
    "normal",
    false,
    "paper",
    1,
  ]);
  ok(labels.slice(0, 18).every((label) => /^table3 .*seed 1$/.test(label)));
  deepEqual(
    labels.slice(18, 22),
    ["cooccurrence", "word2vec", "fasttext", "elmo"].map((name) => `table5 twitter ${name}, seed 1`),
  );
  match(labels[22], /seed 2$/);
  ok(
    labels.findLastIndex((label) => label.endsWith("seed 3")) <
      labels.findIndex((label) => /^table4/.test(label)),
  );
  ok(withoutBert > 0 && !labels.some((label) => /bert|lookup|ranker|jin/.test(label)));
  equal(runs[21].recipe.config.settings["embedding.tokens"], 8_000_000);
});

Deno.test("a short call has few workers, and no machine more than its cores bear", () => {
  deepEqual([1, 9, 30, 600].map((minutes) => workersFor(minutes, 16)), [1, 3, 6, 6]);
  deepEqual([1, 4].map((cores) => workersFor(30, cores)), [1, 2]);
});

Deno.test("workers pass over a run whose pre-training is under way, and come back to it", () => {
  const pick = (...names) =>
    names.map((name) => runs.find(({ label }) => label === `table5 twitter ${name}`));
  const [vectors, elmo, elmoAgain, ...plain] = [
    ...pick("word2vec, seed 1", "elmo, seed 1", "elmo, seed 2"),
    ...runs.slice(0, 2),
  ];
  const schedule = new Schedule([vectors, elmo, elmoAgain, ...plain], Infinity);
  deepEqual(schedule.vectors.map(({ label }) => label), ["Pre-training word2vec twitter"]);
  ok(schedule.next(0) === elmo && schedule.next(0) === plain[0]);
  schedule.ended(elmo, 1);
  schedule.ended(schedule.vectors[0], 1);
  ok([vectors, elmoAgain, plain[1], undefined].every((run) => schedule.next(1) === run));
});

Deno.test("near the end a worker takes a run that may finish before one that is known not to", () => {
  const schedule = new Schedule([runs[0], runs[1], runs[6]], 9);
  schedule.ended(schedule.next(0), 5);
  ok(schedule.next(5) === runs[6] && schedule.next(5) === runs[1]);
});

Deno.test("a bare machine does only the runs that no archive or folder has", () =>
  withNoData(async (files) => {
    const [first, second, third] = await Promise.all(
      runs.slice(0, 3).map(({ order }) => standIn(order.request)),
    );
    await writeRecords(files.path("out.tar.gz"), [first]);
    await writeRecords(files.path("earlier.tar.gz"), [second]);
    files.write(`${third.id}.json`, "");
    const elsewhere = [files.path("earlier.tar.gz"), files.folder];
    const { missing, records } = await backlogOf(runs, files.path("out.tar.gz"), elsewhere);
    deepEqual([missing.map(({ label }) => label), [...records.values()]], [labels.slice(3), [first]]);
  }));

Deno.test("nothing is published from an archive that holds one bad record or path", async () => {
  using files = isolated();
  const archive = files.path("runs.tar.gz");
  const { own: _, ...run } = await runExperiment({ dataset: "sample", system: "lookup" });
  const good = await standIn({ system: "lookup", seed: 2 }, { like: run });
  const refuses = async (message) => {
    await rejects(publishArchives([archive]), { name: "InputError", message });
    ok(!existsSync(files.path("results/runs")));
  };
  for (
    const [spoil, message] of [
      [(bad) => delete bad.intervals, /not a whole run record \(intervals/],
      [(bad) => bad.format = 99, /format version 99/],
      [(bad) => bad.config.seed = 5, /its id is not that of its configuration/],
      [(bad) => bad.scores.model.paper.f1 += 0.01, /its scores for "model" are not those of its predictions/],
      [(bad) => bad.intervals.dictionary.err.low = 0, /its intervals for "dictionary"/],
      [(bad) => bad.predictions.model.edits[0] = 1e6, /not the documents/],
      [(bad) => bad.device = "llvmpipe (LLVM 15)", /is a software adapter, but is named as a GPU/],
      [(bad) => bad.artefacts.padding = "x".repeat(3e6), /over a record's limit/],
    ]
  ) {
    const bad = structuredClone(run);
    spoil(bad);
    await writeRecords(archive, [good, bad]);
    await refuses(message);
  }
  const name = `${good.id}.json`, text = JSON.stringify(good);
  for (
    const [members, message] of [
      [[[{ path: `../${name}` }, text]], /is not a run record/],
      [[[{ path: name, type: "SymbolicLink", linkpath: "elsewhere" }]], /is not a run record/],
      [[[{ path: `${run.id}.json` }, text]], /not the name of the record's id/],
      [[[{ path: name }, text], [{ path: name }, text]], /there twice/],
      [[[{ path: name }, text.slice(0, 99)]], /not JSON/],
    ]
  ) {
    await create(
      { file: archive, gzip: true, preservePaths: true },
      members.map((each) => new WriteEntry(...each)),
    );
    await refuses(message);
  }
  await writeRecords(archive, [good, run]);
  const whole = Deno.readFileSync(archive);
  for (const bytes of [whole.subarray(0, -20), gzipSync("words ".repeat(200)), new Uint8Array()]) {
    Deno.writeFileSync(archive, bytes);
    await refuses(/not a whole archive/);
  }
  Deno.writeFileSync(archive, whole);
  equal((await publishArchives([archive])).published.length, 2);
  deepEqual(await publishArchives([archive]), { published: [], known: 2, unscored: [] });
  deepEqual((await listRuns()).map(({ own }) => own), [false, false]);
});

Deno.test("one command publishes an archive and rebuilds the tables, and a second call changes nothing", () =>
  withNoData(async (files) => {
    await writeRecords(files.path("runs.tar.gz"), [await standIn(runs[0].order.request)]);
    const results = () =>
      finished(new Deno.Command(Deno.execPath(), {
        args: ["task", "--config", projectPath("deno.json"), "results", "runs.tar.gz"],
        cwd: files.folder,
        env: { INIT_CWD: files.folder },
        stdout: "piped",
        stderr: "piped",
      }).spawn());
    match((await results()).err, /1 published, from Test Card 9000[^]*scores on twitter were not checked/);
    match(
      files.read("results/tables/table3.md"),
      /ours, paper preset, Test Card 9000 \| not run \| 0\.\d{4}/,
    );
    match(files.read("results/tables/table3.csv"), /^twitter,normal-learned,paper,1,.*Test Card 9000/m);
    match(files.read("results/figures/figure3-after-paper.svg"), /Card 9000/);
    match((await results()).err, /0 published; 1 published before[^]*Files changed: 0/);
  }));

Deno.test("the queue ends by itself when its time is up, and leaves an archive", async () => {
  using files = isolated();
  const rehearsal = [
    "--dataset",
    "sample",
    "--preset",
    "quick",
    "--backend",
    "wasm",
    "--set",
    "epochs=100000",
  ];
  const { code, err } = await lexnorm(files, ["queue", "--minutes", "0.1", "--runs", "1", ...rehearsal]);
  match(err, /Runs: 0 done, 0 stored before, 0 failed/);
  deepEqual([code, await readRecords(files.path("lexnorm-runs.tar.gz"))], [0, []]);
});

Deno.test("with no GPU the queue is refused", { ignore: await findGpu() !== undefined }, async () => {
  using files = isolated();
  const { code, err } = await lexnorm(files, ["queue", "--minutes", "9"], { LEXNORM_BACKEND: "" });
  deepEqual([code, /WebGPU finds no GPU/.test(err)], [1, true]);
});
