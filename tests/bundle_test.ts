import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { projectPath } from "../lib/base/paths.ts";
import { HAS_ADAPTER } from "./engine/adapter.ts";
import { scratch } from "./scratch.ts";

const run = ([program, ...args]: string[], options = {}) =>
  spawnSync(program!, args, { encoding: "utf8", ...options });
const deno = (script: string, ...args: string[]) =>
  run([Deno.execPath(), "run", "-A", projectPath(script), ...args]);

/** Runs a command with no network, and with an empty folder in place of the checkout, where the system allows it. */
const NAMESPACE = ["unshare", "-rnm", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', projectPath()];
const ISOLATED = Deno.build.os === "linux" && run([...NAMESPACE, "true"]).status === 0 ? NAMESPACE : [];

Deno.test("a bundle", async (t) => {
  using files = scratch();
  const made = deno("tools/bundle.ts", "--dataset", "sample", "--out", files.path("first"));
  assert.equal(made.status, 0, made.stderr);
  const bundle = files.path("moved away"), backend = HAS_ADAPTER ? "webgpu" : "wasm";
  Deno.renameSync(files.path("first"), bundle);
  const cell = ["table3", "--dataset", "sample", "--variant", "normal-learned", "--preset", "quick"];
  cell.push(...["epochs=1", "hidden=4", "layers=1", "batch=200"].flatMap((setting) => ["--set", setting]));

  await t.step("trains with no network, checkout or home", () => {
    Deno.mkdirSync(files.path("home"));
    const env = { PATH: "/usr/bin:/bin", HOME: files.path("home") };
    const command = [...ISOLATED, `${bundle}/lexnorm`, "reproduce", ...cell, "--backend", backend];
    const { status, stderr } = run(command, { env, cwd: files.folder });
    assert.equal(status, 0, stderr);
    assert.match(stderr, /Runs: 1 done/);
    const entries = readdirSync(bundle, { recursive: true, withFileTypes: true });
    assert.deepEqual(entries.filter((entry) => entry.isSymbolicLink()), []);
  });

  await t.step("makes records that the checkout publishes", () => {
    cpSync(`${bundle}/results/local`, files.path("results/local"), { recursive: true });
    files.setEnv("LEXNORM_RESULTS", files.path("results"));
    const { stderr } = deno("lib/cli/main.ts", "reproduce", ...cell, "--publish");
    assert.match(stderr, /Runs: 0 done, 1 stored before/);
    const record = JSON.parse(files.read(`results/runs/${files.list("results/runs")[0]}`));
    assert.equal(record.backend, backend);
    if (!existsSync(projectPath(".git"))) return;
    assert.equal(
      record.commit,
      run(["git", "-C", projectPath(), "rev-parse", "--short=10", "HEAD"]).stdout.trim(),
    );
  });

  await t.step("replaces neither another folder nor one that holds results", () => {
    assert.match(deno("tools/bundle.ts", "--out", files.folder).stderr, /exists and is not a bundle/);
    assert.match(deno("tools/bundle.ts", "--out", bundle).stderr, /holds your results\/local/);
    assert.ok(existsSync(`${bundle}/results/local`));
  });
});
