/** Skip-gram's kernel in C++, where it can be had. It gives the WebAssembly kernel's bits, sooner. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fingerprint } from "../../base/hash.ts";
import { type Monitor, throwIfStopped } from "../../base/monitor.ts";
import { projectPath } from "../../base/paths.ts";
import { cpuFeatures } from "../../engine/hardware.ts";
import { installed, isInstalled, runTool, type Tool } from "../../engine/install.ts";
import { compiler, mayBuildUnasked } from "../../engine/native/build.ts";
import type { Kernel, Layout } from "./layout.ts";

const SOURCE = projectPath("lib/embeddings/skipgram/kernel.cc");
/** The compiler must fuse no products and sums of its own choosing, or the bits would differ. */
const FLAGS = ["-std=c++17", "-O3", "-mavx2", "-mfma", "-ffp-contract=off", "-pthread", "-shared", "-fPIC"];
/** The sizes of the arrays in `kernel.cc`. */
const MAX_SLICE_WIDTH = 1024, MAX_OUTPUTS = 128;

/** The compiled file, which is made once. Undefined if it can't be had, or `LEXNORM_BACKEND` asks for `wasm`. */
export async function buildSkipGram(monitor: Monitor): Promise<string | undefined> {
  const features = cpuFeatures().split(" "), suits = features.includes("avx2") && features.includes("fma");
  if (!suits || Deno.env.get("LEXNORM_BACKEND") === "wasm" || !existsSync(SOURCE)) return undefined;
  const recipe = fingerprint([FLAGS, Deno.readTextFileSync(SOURCE)]);
  const tool: Tool = {
    name: `skipgram-${recipe}`,
    recipe,
    notice: "Compiling the kernel of Word2Vec and FastText; this is done once.",
    install: (folder) => runTool(compiler(), [...FLAGS, SOURCE, "-o", join(folder, "kernel.so")], monitor),
  };
  try {
    if (!isInstalled(tool)) {
      if (!mayBuildUnasked()) return undefined;
      await runTool(compiler(), ["--version"]);
    }
    return join(await installed(tool, monitor), "kernel.so");
  } catch {
    // With no compiler, or nowhere to write, the vectors are the same and only come later.
    throwIfStopped(monitor);
  }
}

/** The kernel over this memory, or undefined if the WebAssembly one must do. */
export async function compiledKernel(
  layout: Layout,
  memory: WebAssembly.Memory,
  threads: number,
  monitor: Monitor,
): Promise<Kernel | undefined> {
  const { slices, sliceWidth, sliceBytes, outputs, contexts, row, groupBytes, at } = layout;
  if (sliceWidth > MAX_SLICE_WIDTH || outputs > MAX_OUTPUTS) return undefined;
  const sizes = [slices, sliceWidth, sliceBytes, outputs, contexts, row.hidden, groupBytes];
  const numbers = Uint32Array.of(...sizes, at.scores, at.plan, at.starts, at.parts, at.table);
  // Only the first byte's address is wanted.
  const start = new Uint8Array(memory.buffer, 0, 1);
  const path = await buildSkipGram(monitor);
  if (!path) return undefined;
  try {
    const opened = Deno.dlopen(path, {
      lexnorm_skipgram: { parameters: ["buffer", "buffer", "i32", "i32"], result: "void" },
    });
    return {
      isCompiled: true,
      run: (steps) => opened.symbols.lexnorm_skipgram(start, numbers, threads, steps),
      close: () => opened.close(),
    };
  } catch {
    // It was compiled for another system, or its folder allows nothing to run.
    return undefined;
  }
}
