import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { startFastest } from "../../lib/engine/choice.ts";
import { isNativeSetUp } from "../../lib/engine/native/build.ts";
import { finished, lexnorm } from "../command.ts";
import { scratch } from "../scratch.ts";

/** The backends that are tried, in order, on a machine where those in `broken` fail. */
async function tried(preset, gpu, broken = [], monitor = {}) {
  const names = [];
  const starter = (name) => () => {
    names.push(name);
    if (broken.includes(name)) return Promise.reject(new Error("it broke"));
    return Promise.resolve({ name, device: name, isGpu: name === "webgpu" });
  };
  const starters = Object.fromEntries(["native", "webgpu", "wasm"].map((name) => [name, starter(name)]));
  await startFastest({ findGpu: () => Promise.resolve(gpu), ...starters }, preset, monitor);
  return names.join(" ");
}

Deno.test("a real GPU comes first at the paper's size, and native otherwise", async () => {
  equal(await tried("paper", "H200"), "webgpu");
  equal(await tried("paper", undefined), "native");
  for (const preset of ["quick", "cpu", undefined]) equal(await tried(preset, "H200"), "native");
});

Deno.test("a backend that fails gives way to the next fastest, with the reason", async () => {
  const notices = [];
  equal(
    await tried("cpu", "H200", ["native"], { notice: (text) => void notices.push(text) }),
    "native webgpu",
  );
  deepEqual(notices, ["No native backend: it broke. Using webgpu."]);
  equal(await tried("cpu", undefined, ["native"]), "native wasm");
  equal(await tried("cpu", "H200", ["native", "webgpu"]), "native webgpu wasm");
  await rejects(tried("cpu", "H200", ["native"], { signal: AbortSignal.abort() }), { name: "Stopped" });
});

/** A machine with an NVIDIA card, whose pip only notes what it is asked for, and fails. */
function machineWithCard(files) {
  const program = (name, text) => Deno.chmodSync(files.write(name, `#!/bin/sh\n${text}\n`), 0o755);
  program("nvidia-smi", 'echo "0, NVIDIA Imaginary"');
  program("pip", `echo "$@" >>${files.path("asked")}; echo "no network" >&2; exit 1`);
  program("python", `mkdir "$3/bin" && cp ${files.path("pip")} "$3/bin/python"`);
  const PATH = `${files.folder}:${Deno.env.get("PATH")}`;
  return { PATH, PYTHON: files.path("python"), CXX: "true", LEXNORM_BACKEND: "", CUDA_VISIBLE_DEVICES: "0" };
}

Deno.test("with an NVIDIA card, CUDA is fetched only when it is named", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  using files = scratch();
  const env = { ...machineWithCard(files), LEXNORM_TOOLS: files.path("tools") };
  const unnamed = await lexnorm(files, ["doctor"], env);
  match(unnamed.err, /No native backend: .*no network\. Using (wasm|webgpu)/);
  ok(!files.read("asked").includes("cuda"));

  const named = await lexnorm(files, ["doctor"], { ...env, LEXNORM_BACKEND: "cuda" });
  match(named.err, /^error: The cuda backend can't be had: .*no network/m);
  match(files.read("asked"), /tensorflow\[and-cuda\]/);
  deepEqual(files.list("tools").filter((name) => !name.endsWith(".lock")), []);

  const hidden = await lexnorm(files, ["doctor", "--backend", "cuda"], {
    ...env,
    CUDA_VISIBLE_DEVICES: "-1",
  });
  equal(hidden.err, "error: The cuda backend can't be had: no NVIDIA driver reports a GPU.\n");
});

Deno.test("looking for a GPU leaves native able to run, on the CPU beside a card", {
  ignore: !isNativeSetUp(),
}, async () => {
  using files = scratch();
  const { PATH } = machineWithCard(files), engine = import.meta.resolve("../../lib/engine");
  const script = `await (await import("${engine}/webgpu/probe.ts")).findGpu();
    const backend = await (await import("${engine}/backend.ts")).useBackend();
    const { tf } = await import("${engine}/tf.ts");
    console.log(backend.name, backend.isGpu, tf.matMul([[2]], [[3]]).dataSync()[0], backend.remark);`;
  const env = { PATH, LEXNORM_BACKEND: "", NO_COLOR: "1", CUDA_VISIBLE_DEVICES: "0" };
  const options = { args: ["eval", script], env, stdout: "piped", stderr: "piped" };
  const { out, err } = await finished(new Deno.Command(Deno.execPath(), options).spawn());
  match(out, /^native false 6 .*would use the NVIDIA Imaginary/, err);
});
