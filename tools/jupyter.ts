/** Sets up JupyterLab and the Deno kernel inside the checkout. Nothing is written to the home folder. */
import { delimiter, join } from "node:path";
import { LexnormError, messageOf } from "../lib/base/errors.ts";
import { writeAtomically } from "../lib/base/files.ts";
import type { Monitor } from "../lib/base/monitor.ts";
import { projectPath, toolsPath } from "../lib/base/paths.ts";
import { pythonEnvironment } from "../lib/engine/install.ts";
import { buildNative } from "../lib/engine/native/build.ts";

/** How to start any Jupyter program: `python -m NAME`, with these variables added to the environment. */
export interface Jupyter {
  python: string;
  env: Record<string, string>;
}

const TO_TERMINAL: Monitor = { notice: (message) => console.error(message) };

const KERNEL = {
  argv: [Deno.execPath(), "jupyter", "--kernel", "--conn", "{connection_file}"],
  display_name: "Deno",
  language: "typescript",
};

/** JupyterLab's defaults for the course. The reader's own settings win over them. */
const LAB_SETTINGS = {
  "@jupyterlab/apputils-extension:notification": { fetchNews: "false", checkForUpdates: false },
  "@jupyterlab/docmanager-extension:plugin": { defaultViewers: { markdown: "Markdown Preview" } },
};

const SERVER_SETTINGS = {
  // Widgets use `proxy/PORT/`, which leads to this machine alone. No host may be named, as in `proxy/HOST:PORT/`.
  ServerProxy: { host_allowlist: [] },
};

/** Installs JupyterLab and its extensions unless they are up to date, and points the kernel at this Deno. */
export async function setUpJupyter(monitor: Monitor = TO_TERMINAL): Promise<Jupyter> {
  const folder = await pythonEnvironment("jupyter", projectPath("tools/jupyter_requirements.txt"), monitor)
    .catch((error) => {
      throw new LexnormError(
        `JupyterLab can't be installed. ${messageOf(error)}\n` +
          "It needs a network the first time, and Python 3.11 or newer: set PYTHON if python3 is older.",
      );
    });
  // JupyterLab runs a CommonJS script with Node, which would otherwise go by the project's package.json, and fail.
  await writeAtomically(join(folder, "package.json"), JSON.stringify({ type: "commonjs" }));
  await writeAtomically(
    join(folder, "etc/jupyter/jupyter_server_config.json"),
    JSON.stringify(SERVER_SETTINGS),
  );
  const home = toolsPath("jupyter-home");
  await writeAtomically(join(home, "data/kernels/deno/kernel.json"), JSON.stringify(KERNEL));
  await writeAtomically(
    join(home, "config/labconfig/default_setting_overrides.json"),
    JSON.stringify(LAB_SETTINGS),
  );
  return {
    python: join(folder, "bin/python"),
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

/** Builds the native backend now, so that no cell has to. False if it can't be had; the notebooks still run. */
export async function setUpTraining(monitor: Monitor = TO_TERMINAL): Promise<boolean> {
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
