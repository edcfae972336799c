import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { writeAtomically } from "../../lib/base/files.ts";
import { fingerprint } from "../../lib/base/hash.ts";
import { installed, isInstalled, runTool } from "../../lib/engine/install.ts";
import { buildNative, isNativeSetUp } from "../../lib/engine/native/build.ts";
import { scratch } from "../scratch.ts";

const TOOL = { name: "tool", recipe: 1, notice: "Installing.", install: () => Promise.resolve() };

function toolsIn(files, name) {
  files.setEnv("LEXNORM_TOOLS", files.path(name));
}

Deno.test("a tool stays installed when its folder moves, unless what it needs is lost", async () => {
  using files = scratch();
  toolsIn(files, "old");
  await installed(TOOL);
  Deno.renameSync(files.path("old"), files.path("new name"));
  toolsIn(files, "new name");
  ok(isInstalled(TOOL) && !isInstalled({ ...TOOL, recipe: 2 }));
  Deno.symlinkSync(files.path("gone"), files.path("new name/tool/python"));
  ok(!isInstalled({ ...TOOL, needs: "python" }));
});

Deno.test("what version 0.1.0 installed is taken as it is, in place or moved", async () => {
  using files = scratch();
  const folder = `${Deno.realPathSync(files.folder)}/old/tool`, stamp = fingerprint([1, folder]);
  await writeAtomically(`${folder}/installed.txt`, stamp);
  toolsIn(files, "old");
  ok(isInstalled(TOOL));
  files.write("old/tool/pyvenv.cfg", `home = /usr/bin\ncommand = /usr/bin/python3 -m venv ${folder}\n`);
  Deno.renameSync(files.path("old"), files.path("new"));
  toolsIn(files, "new");
  await installed({ ...TOOL, install: () => Promise.reject(new Error("installed again")) });
  equal(files.read("new/tool/installed.txt"), stamp);
});

Deno.test("the compiled kernels find TensorFlow's library by a relative path", {
  ignore: !isNativeSetUp() || Deno.build.os !== "linux",
}, async () => {
  const { kernels } = await buildNative();
  ok(Buffer.from(Deno.readFileSync(kernels)).includes("$ORIGIN/../tensorflow/wheel/tensorflow"));
});

Deno.test("an install shows that it is alive, and Stop ends it and leaves nothing", async () => {
  using files = scratch();
  toolsIn(files, "tools");
  const stop = new AbortController(), tasks = [];
  const monitor = { signal: stop.signal, progress: ({ task }) => void stop.abort(tasks.push(task)) };
  const install = () => runTool("sleep", ["600"], monitor);
  await rejects(installed({ ...TOOL, install }, monitor), { name: "Stopped" });
  deepEqual([tasks[0], files.list("tools")], ["Installing tool", ["tool.lock"]]);
});

Deno.test("an install that fills the disk, or has nowhere to go, gets one message", async () => {
  using files = scratch();
  toolsIn(files, "tools");
  const install = () =>
    runTool("sh", ["-c", "echo 'Traceback\n[Errno 28] No space left on device' >&2; exit 1"]);
  const { message } = await installed({ ...TOOL, install }).catch((error) => error);
  match(message, /^\S+: tools can't be installed here \(no space left on device\).*LEXNORM_TOOLS.*$/);
  files.write("file", "");
  toolsIn(files, "file");
  await rejects(installed(TOOL), { name: "InputError", message: /a file is in the place of a folder/ });
});
