import { deepEqual, equal, notDeepEqual, rejects, throws } from "node:assert/strict";
import { range } from "../../lib/base/collections.ts";
import { checkOutput, produceAtomically, writeAtomically } from "../../lib/base/files.ts";
import { withLock } from "../../lib/base/lock.ts";
import { fingerprint } from "../../lib/base/hash.ts";
import { randomStream, shuffled } from "../../lib/base/random.ts";
import { flag, real, resolveSettings, whole } from "../../lib/base/settings.ts";
import { installed } from "../../lib/engine/install.ts";
import { scratch } from "../scratch.ts";

Deno.test("a failed write leaves the old file, and nothing beside it", async () => {
  using files = scratch();
  const path = files.write("a", "old");
  const halfWay = async (partial) => {
    await Deno.writeTextFile(partial, "ne");
    throw new Error("disk full");
  };
  await rejects(produceAtomically(path, halfWay), /disk full/);
  deepEqual([files.read("a"), files.list()], ["old", ["a"]]);
});

Deno.test("a write follows a link, and replaces no pipe, folder or input", async () => {
  using files = scratch();
  Deno.symlinkSync(files.write("real", "old"), files.path("link"));
  await writeAtomically(files.path("link"), "new");
  deepEqual([files.read("real"), Deno.lstatSync(files.path("link")).isSymlink], ["new", true]);
  await new Deno.Command("mkfifo", { args: [files.path("pipe")] }).output();
  await rejects(writeAtomically(files.path("pipe"), "x"), /a device or a pipe/);
  await rejects(checkOutput(files.path("pipe")), /a device or a pipe/);
  await rejects(checkOutput(files.folder), /a folder/);
  await rejects(checkOutput(files.path("link"), [files.path("real")]), /an input too/);
});

Deno.test("holders of a lock take turns", async () => {
  using files = scratch();
  const events = [];
  const hold = async () => {
    events.push("in");
    await new Promise((resolve) => setTimeout(resolve, 5));
    events.push("out");
  };
  await Promise.all(range(3).map(() => withLock(files.path("lock"), hold)));
  deepEqual(events, ["in", "out", "in", "out", "in", "out"]);
});

Deno.test("a tool is installed once, and again only if it failed or its recipe changed", async () => {
  using files = scratch();
  files.setEnv("LEXNORM_TOOLS", files.folder);
  let installs = 0;
  const tool = { name: "tool", recipe: 1, notice: "", install: () => Promise.resolve(installs++) };
  await rejects(installed({ ...tool, install: () => Promise.reject(new Error("no network")) }), /no network/);
  await Promise.all([installed(tool), installed(tool)]);
  equal(installs, 1);
  await installed({ ...tool, recipe: 2 });
  equal(installs, 2);
});

Deno.test("settings take their preset's value unless given, and refuse what does not fit", () => {
  const table = {
    size: whole("", { quick: 1, cpu: 2, paper: 3 }, [1, 9]),
    rate: real("", 0.5, [0, 1]),
    on: flag("", false),
  };
  deepEqual(resolveSettings(table, "cpu", { rate: " 1e-2", on: "Yes" }), { size: 2, rate: 0.01, on: true });
  for (const bad of [{ size: 10 }, { size: "" }, { rate: "NaN" }, { on: "maybe" }, { constructor: 1 }]) {
    throws(() => resolveSettings(table, "cpu", bad), /must be|Unknown setting/);
  }
});

Deno.test("a random stream depends on its seed and purpose alone, and a fingerprint not on the order of keys", () => {
  const order = (...key) => shuffled(range(20), randomStream(...key));
  deepEqual(order(1, "a"), order(1, "a"));
  notDeepEqual(order(1, "a"), order(1, "b"));
  notDeepEqual(order(1, "a"), order(2, "a"));
  deepEqual(order(1).sort((a, b) => a - b), range(20));
  equal(fingerprint({ a: 1, b: { c: 2, d: 3 } }), fingerprint({ b: { d: 3, c: 2 }, a: 1 }));
});
