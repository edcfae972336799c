/** Fetches TensorFlow's library, and compiles TensorFlow.js's addon and our kernels against it. */
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { LexnormError, messageOf } from "../../base/errors.ts";
import { fingerprint } from "../../base/hash.ts";
import type { Monitor } from "../../base/monitor.ts";
import { projectPath } from "../../base/paths.ts";
import { cpuFeatures, nvidiaGpus } from "../hardware.ts";
import { installed, isInstalled, pipInstall, runTool, type Tool } from "../install.ts";

export const TENSORFLOW_VERSION = "2.19.1";
const KERNEL_SOURCES = projectPath("lib/engine/native/cpu");
const IS_MAC = Deno.build.os === "darwin", IS_X64 = Deno.build.arch === "x86_64";

const compiler = (): string => Deno.env.get("CXX") || "c++";

function packageFolder(name: string): string {
  try {
    return dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
  } catch {
    throw new LexnormError(`the npm package ${name} is not installed`);
  }
}

function filesIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].map(({ name }) => join(folder, name)).sort();
}

/** Only the wheel's libraries and headers are used, so its Python version need not be the machine's. */
function library(cuda: boolean, monitor: Monitor): Tool {
  const wheel = cuda ? "tensorflow[and-cuda]" : IS_X64 && !IS_MAC ? "tensorflow-cpu" : "tensorflow";
  const options = [
    "--no-compile",
    "--only-binary=:all:",
    "--python-version=3.12",
    ...cuda ? [] : ["--no-deps"],
  ];
  const name = cuda ? "tensorflow-cuda" : "tensorflow";
  return {
    name,
    recipe: [wheel, TENSORFLOW_VERSION],
    notice: `Installing ${wheel} ${TENSORFLOW_VERSION} into .tools/${name}; this is done once.`,
    install: (folder) =>
      pipInstall(
        folder,
        [...options, `--target=${folder}/wheel`, `${wheel}==${TENSORFLOW_VERSION}`],
        monitor,
      ),
  };
}

function compile(tensorflow: string, output: string, args: string[], monitor: Monitor): Promise<string> {
  const link = IS_MAC
    ? ["-undefined", "dynamic_lookup", "-ltensorflow_cc.2", "-ltensorflow_framework.2"]
    : ["-l:libtensorflow_cc.so.2", "-l:libtensorflow_framework.so.2"];
  const paths = [`-I${tensorflow}/include`, `-L${tensorflow}`, `-Wl,-rpath,${tensorflow}`];
  return runTool(
    compiler(),
    ["-std=c++17", "-shared", "-fPIC", ...args, ...paths, ...link, "-o", output],
    monitor,
  );
}

function addon(tensorflow: string, monitor: Monitor): Tool {
  const sources = filesIn(join(packageFolder("@tensorflow/tfjs-node-gpu"), "binding"));
  const recipe = fingerprint([
    tensorflow,
    TENSORFLOW_VERSION,
    sources.map((path) => Deno.readTextFileSync(path)),
  ]);
  const flags = ["-O2", "-DNAPI_VERSION=8", "-DNODE_GYP_MODULE_NAME=tfjs_binding"];
  return {
    name: `addon-${recipe}`,
    recipe,
    notice: "Compiling TensorFlow.js's native addon.",
    install: (folder) =>
      compile(tensorflow, join(folder, "tfjs_binding.node"), [
        ...flags,
        `-I${packageFolder("node-api-headers")}/include`,
        ...sources.filter((path) => path.endsWith(".cc")),
      ], monitor),
  };
}

function kernels(tensorflow: string, monitor: Monitor): Tool {
  const target = IS_X64 ? ["-march=native", "-mprefer-vector-width=512"] : ["-mcpu=native"];
  const flags = [
    "-O3",
    "-fopenmp-simd",
    "-ffp-contract=fast",
    "-fno-math-errno",
    "-fno-trapping-math",
    ...target,
  ];
  const sources = filesIn(KERNEL_SOURCES).map((path) => Deno.readTextFileSync(path));
  const recipe = fingerprint([tensorflow, TENSORFLOW_VERSION, flags, sources, cpuFeatures()]);
  return {
    name: `kernels-${recipe}`,
    recipe,
    notice: "Compiling the fused kernels for this processor.",
    install: (folder) =>
      compile(
        tensorflow,
        join(folder, "kernels.so"),
        [...flags, "-pthread", ...IS_MAC ? [] : ["-Wl,-z,nodelete"], `${KERNEL_SOURCES}/kernels.cc`],
        monitor,
      ),
  };
}

async function wantsCuda(): Promise<boolean> {
  return !IS_MAC && (await nvidiaGpus()).length > 0;
}

/** Whether TensorFlow's library is installed, which is the slow part of the set-up. */
export async function isNativeSetUp(): Promise<boolean> {
  return isInstalled(library(await wantsCuda(), {}));
}

/** The paths of the two compiled files, after whatever set-up they need. */
export async function buildNative(monitor: Monitor = {}): Promise<{ addon: string; kernels: string }> {
  const wheel = library(await wantsCuda(), monitor);
  if (!isInstalled(wheel)) {
    // What is quick to check comes before the download.
    packageFolder("@tensorflow/tfjs-node-gpu");
    await runTool(compiler(), ["--version"]).catch((error) => {
      throw new LexnormError(`a C++ compiler is needed (on Debian, g++), and ${messageOf(error)}`);
    });
  }
  const tensorflow = join(await installed(wheel, monitor), "wheel/tensorflow");
  const folders = await Promise.all(
    [addon, kernels].map((tool) => installed(tool(tensorflow, monitor), monitor)),
  );
  return { addon: join(folders[0]!, "tfjs_binding.node"), kernels: join(folders[1]!, "kernels.so") };
}
