import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { projectPath } from "../lib/base/paths.ts";
import { findGpu } from "../lib/engine/webgpu/probe.ts";
import { resultsTable } from "../lib/mod.ts";
import { HAS_ADAPTER } from "./engine/adapter.ts";
import { scratch } from "./scratch.ts";

const run = ([program, ...args]: string[], options = {}) =>
  spawnSync(program!, args, { encoding: "utf8", ...options });
const deno = (script: string, ...args: string[]) =>
  run([Deno.execPath(), "run", "-A", projectPath(script), ...args]);

/** Runs a command with no network, and with an empty folder in place of the checkout, where the system allows it. */
const NAMESPACE = ["unshare", "-rnm", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', projectPath()];
const ISOLATED = Deno.build.os === "linux" && run([...NAMESPACE, "true"]).status === 0 ? NAMESPACE : [];

Deno.test("a bundle, rehearsing the trip to a GPU,", async (t) => {
  using files = scratch();
  // The quickest packing; the usual one takes minutes.
  files.setEnv("XZ_OPT", "-0");
  const made = deno("tools/bundle.ts", "--dataset", "sample", "--out", files.path("first"), "--pack");
  assert.equal(made.status, 0, made.stderr);
  const backend = HAS_ADAPTER ? "webgpu" : "wasm", settings = { epochs: 1, hidden: 4, layers: 1, batch: 200 };
  const rehearsal = ["--preset", "quick", "--runs", "1"];
  rehearsal.push(...Object.entries(settings).flatMap((pair) => ["--set", pair.join("=")]));
  cpSync(projectPath("tools/gpu_queue.sh"), files.path("tools/gpu_queue.sh"));

  /** One call on a machine that has nothing from an earlier one. Returns where it unpacked the bundle. */
  function callOn(machine: string, backend: string, expected: RegExp): string {
    Deno.mkdirSync(files.path(machine));
    const env = { PATH: "/usr/bin:/bin", HOME: files.path(machine), TMPDIR: files.path(machine) };
    const command = [
      "sh",
      "tools/gpu_queue.sh",
      "first.tar.xz",
      "30",
      "--out",
      `${machine}.tar.gz`,
      ...rehearsal,
    ];
    const { status, stderr } = run([...ISOLATED, ...command, "--backend", backend], {
      env,
      cwd: files.folder,
    });
    assert.equal(status, 0, stderr);
    assert.match(stderr, expected);
    return files.path(`${machine}/${files.list(machine).find((name) => name.startsWith("lexnorm-"))}/first`);
  }
  let bundle = "";

  await t.step("trains with no network, checkout or home", () => {
    bundle = callOn(
      "one",
      backend,
      /table3 sample normal-learned, seed 1: done[^]*Runs: 1 done, 0 stored before/,
    );
    const entries = readdirSync(bundle, { recursive: true, withFileTypes: true });
    assert.deepEqual(entries.filter((entry) => entry.isSymbolicLink()), []);
  });

  await t.step("leaves an archive that the checkout publishes and shows", async () => {
    files.setEnv("LEXNORM_RESULTS", files.path("results"));
    assert.match(deno("tools/results.ts", files.path("one.tar.gz")).stderr, /Records: 1 published/);
    const record = JSON.parse(files.read(`results/runs/${files.list("results/runs")[0]}`));
    assert.equal(record.backend, backend);
    const device = await findGpu() ?? (HAS_ADAPTER ? "software adapter, " : "CPU (");
    const { text } = await resultsTable("table3", { datasets: ["sample"], preset: "quick", settings });
    assert.match(
      text,
      new RegExp(`learned +not run +${record.scores.model.paper.f1.toFixed(4)} ±\\S+ +not run`),
    );
    assert.ok(text.includes(`Ours: quick preset, on ${device}`), text);
    if (!existsSync(projectPath(".git"))) return;
    assert.equal(
      record.commit,
      run(["git", "-C", projectPath(), "rev-parse", "--short=10", "HEAD"]).stdout.trim(),
    );
  });

  await t.step("goes on, on another bare machine, with what is not published", () => {
    callOn("two", "wasm", /table3 sample uniform-learned, seed 1: done[^]*Runs: 1 done, 1 stored before/);
  });

  await t.step("replaces neither another folder nor one that holds results", () => {
    assert.match(deno("tools/bundle.ts", "--out", files.folder).stderr, /exists and is not a bundle/);
    assert.match(deno("tools/bundle.ts", "--out", bundle).stderr, /holds your results\/local/);
    assert.ok(existsSync(`${bundle}/results/local`));
  });
});
