/** Sets up JupyterLab and the Deno kernel inside the checkout. Nothing is written to the home folder. */
import { delimiter, join } from "node:path";
import { LexnormError, messageOf } from "../lib/base/errors.ts";
import { writeAtomically } from "../lib/base/files.ts";
import type { Monitor } from "../lib/base/monitor.ts";
import { projectPath, toolsPath } from "../lib/base/paths.ts";
import { buildSkipGram } from "../lib/embeddings/skipgram/compiled.ts";
import { pythonEnvironment } from "../lib/engine/install.ts";
import { buildNative } from "../lib/engine/native/build.ts";
import { kernelSpec, LAB_SETTINGS, serverSettings } from "./jupyter/settings.ts";

/** How to start any Jupyter program: `python -m NAME`, with these variables added to the environment. */
export interface Jupyter {
  python: string;
  env: Record<string, string>;
}

const TO_TERMINAL: Monitor = { notice: (message) => console.error(message) };

/** Installs JupyterLab and its extensions unless they are up to date, and points the kernel at this Deno. */
export async function setUpJupyter(monitor: Monitor = TO_TERMINAL): Promise<Jupyter> {
  const folder = await pythonEnvironment("jupyter", projectPath("tools/jupyter_requirements.txt"), monitor)
    .catch((error) => {
      throw new LexnormError(
        `JupyterLab can't be installed. ${messageOf(error)}\n` +
          "It needs a network the first time, and Python 3.11 or newer: set PYTHON if python3 is older.",
      );
    });
  const python = join(folder, "bin/python"), home = toolsPath("jupyter-home");
  const files = {
    // JupyterLab runs a CommonJS script with Node, which would otherwise go by the project's package.json, and fail.
    [join(folder, "package.json")]: { type: "commonjs" },
    [join(folder, "etc/jupyter/jupyter_server_config.json")]: serverSettings(python),
    [join(home, "data/kernels/deno/kernel.json")]: kernelSpec(python),
    [join(home, "config/labconfig/default_setting_overrides.json")]: LAB_SETTINGS,
  };
  for (const [path, content] of Object.entries(files)) await writeAtomically(path, JSON.stringify(content));
  return {
    python,
    env: {
      // So that `deno task` works in JupyterLab's terminal too, however Deno was started.
      PATH: [join(Deno.execPath(), ".."), Deno.env.get("PATH")].join(delimiter),
      JUPYTER_PATH: join(home, "data"),
      JUPYTER_DATA_DIR: join(home, "data"),
      JUPYTER_CONFIG_DIR: join(home, "config"),
      JUPYTER_RUNTIME_DIR: join(home, "runtime"),
      IPYTHONDIR: join(home, "ipython"),
    },
  };
}

/** Compiles what training needs now, so that no cell has to. False if `native` isn't wanted or can't be had. */
export async function setUpTraining(monitor: Monitor = TO_TERMINAL): Promise<boolean> {
  if (Deno.env.get("LEXNORM_BACKEND") === "wasm") return false;
  await buildSkipGram(monitor);
  try {
    await buildNative(monitor);
    return true;
  } catch (error) {
    await monitor.notice?.(
      `No native backend: ${messageOf(error)}. Training will be slower, unless on a GPU.`,
    );
    return false;
  }
}

/** Runs a task. A failure that the user can act on ends it with a message and no stack trace. */
export async function runTask(task: () => Promise<void>): Promise<void> {
  try {
    await task();
  } catch (error) {
    if (!(error instanceof LexnormError)) throw error;
    console.error(error.message);
    Deno.exit(1);
  }
}
