/** Fetches TensorFlow's library, and compiles TensorFlow.js's addon and our kernels against it. */
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { LexnormError, messageOf } from "../../base/errors.ts";
import { fingerprint } from "../../base/hash.ts";
import type { Monitor } from "../../base/monitor.ts";
import { IS_PACKAGE, projectPath } from "../../base/paths.ts";
import { cpuFeatures } from "../hardware.ts";
import { installed, isInstalled, pipInstall, runTool, type Tool } from "../install.ts";

export const TENSORFLOW_VERSION = "2.19.1";
const KERNEL_SOURCES = projectPath("lib/engine/native/cpu");
const IS_MAC = Deno.build.os === "darwin", IS_X64 = Deno.build.arch === "x86_64";

/** The C++ compiler: `CXX`, or the system's. */
export const compiler = (): string => Deno.env.get("CXX") || "c++";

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
    notice: `Installing ${wheel} ${TENSORFLOW_VERSION} into .tools/${name}${
      cuda ? ", about 5 GB" : ""
    }; this is done once.`,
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
  // The output finds the library by a path from its own folder, so that the two can move together.
  const nearby = `${IS_MAC ? "@loader_path" : "$ORIGIN"}/${relative(dirname(output), tensorflow)}`;
  const paths = [`-I${tensorflow}/include`, `-L${tensorflow}`, `-Wl,-rpath,${nearby}`];
  return runTool(
    compiler(),
    ["-std=c++17", "-shared", "-fPIC", ...args, ...paths, ...link, "-o", output],
    monitor,
  );
}

/** A file compiled against the library in `tensorflow`. Each recipe has a folder of its own. */
function compiled(
  kind: string,
  tensorflow: string,
  parts: unknown[],
  rest: Omit<Tool, "name" | "recipe">,
): Tool {
  const against = (library: string): Tool => {
    const recipe = fingerprint([library, TENSORFLOW_VERSION, ...parts]);
    return { name: `${kind}-${recipe}`, recipe, ...rest };
  };
  // Version 0.1.0 compiled against the library's whole path; that serves until the folder is moved.
  const earlier = against(tensorflow);
  return isInstalled(earlier) ? earlier : against(tensorflow.split("/").slice(-3).join("/"));
}

async function buildAddon(tensorflow: string, monitor: Monitor): Promise<string> {
  const sources = filesIn(join(packageFolder("@tensorflow/tfjs-node-gpu"), "binding"));
  const flags = ["-O2", "-DNAPI_VERSION=8", "-DNODE_GYP_MODULE_NAME=tfjs_binding"];
  const tool = compiled("addon", tensorflow, [sources.map((path) => Deno.readTextFileSync(path))], {
    notice: "Compiling TensorFlow.js's native addon.",
    install: (folder) =>
      compile(tensorflow, join(folder, "tfjs_binding.node"), [
        ...flags,
        `-I${packageFolder("node-api-headers")}/include`,
        ...sources.filter((path) => path.endsWith(".cc")),
      ], monitor),
  });
  return join(await installed(tool, monitor), "tfjs_binding.node");
}

async function buildKernels(tensorflow: string, monitor: Monitor): Promise<string> {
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
  const tool = compiled("kernels", tensorflow, [flags, sources, cpuFeatures()], {
    notice: "Compiling the fused kernels for this processor.",
    install: (folder) =>
      compile(
        tensorflow,
        join(folder, "kernels.so"),
        [...flags, "-pthread", ...IS_MAC ? [] : ["-Wl,-z,nodelete"], `${KERNEL_SOURCES}/kernels.cc`],
        monitor,
      ),
  });
  return join(await installed(tool, monitor), "kernels.so");
}

/** The folder of TensorFlow's library, which is downloaded first if it is not there. */
async function fetchLibrary(cuda: boolean, monitor: Monitor): Promise<string> {
  const wheel = library(cuda, monitor);
  if (!isInstalled(wheel)) {
    // What is quick to check comes before the download.
    if (IS_MAC && IS_X64) {
      throw new LexnormError(`TensorFlow ${TENSORFLOW_VERSION} has no build for Intel Macs`);
    }
    packageFolder("@tensorflow/tfjs-node-gpu");
    await runTool(compiler(), ["--version"]).catch((error) => {
      throw new LexnormError(`a C++ compiler is needed (on Debian, g++), and ${messageOf(error)}`);
    });
  }
  return join(await installed(wheel, monitor), "wheel/tensorflow");
}

/** Whether TensorFlow's library for the CPU is installed, which is the slow part of the set-up. */
export function isNativeSetUp(): boolean {
  return isInstalled(library(false, {}));
}

/** A checkout sets itself up. An installed package or a bundle fetches and compiles nothing until it is asked to. */
export function mayBuildUnasked(): boolean {
  return !IS_PACKAGE && existsSync(projectPath("tools")) || isNativeSetUp();
}

/** The paths of the `native` backend's two compiled files, after whatever set-up they need. */
export async function buildNative(monitor: Monitor = {}): Promise<{ addon: string; kernels: string }> {
  const tensorflow = await fetchLibrary(false, monitor);
  const [addon, kernels] = await Promise.all([
    buildAddon(tensorflow, monitor),
    buildKernels(tensorflow, monitor),
  ]);
  return { addon, kernels };
}

/** The path of the `cuda` backend's addon, after whatever set-up it needs. */
export async function buildCuda(monitor: Monitor): Promise<string> {
  return await buildAddon(await fetchLibrary(true, monitor), monitor);
}
