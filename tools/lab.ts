/** `deno task lab [ARGUMENT...]`: opens the course in JupyterLab, which is given the arguments. */
import { relative } from "node:path";
import { projectPath } from "../lib/base/paths.ts";
import { runTask, setUpJupyter, setUpTraining } from "./jupyter.ts";
import { notebookPaths } from "./notebook_files.ts";

await runTask(async () => {
  const { python, env } = await setUpJupyter();
  await setUpTraining();
  const defaults = {
    "LabApp.default_url": `/lab/tree/${relative(projectPath(), notebookPaths(["00"])[0]!)}`,
    "LabApp.extension_manager": "readonly",
    "LanguageServerManager.autodetect": "False",
    "MappingKernelManager.default_kernel_name": "deno",
    // One Ctrl-C shuts down, with no question asked.
    "ServerApp.answer_yes": "True",
    // Containers have no other user. The server still listens on localhost alone, and asks for its token.
    "ServerApp.allow_root": "True",
    // A browser installed as a snap can't read a file in a hidden folder.
    "ServerApp.use_redirect_file": "False",
  };
  // Jupyter refuses an option that is given twice.
  const options = Object.entries(defaults)
    .filter(([name]) => !Deno.args.some((given) => given.replaceAll("-", "_").includes(name.split(".")[1]!)))
    .map(([name, value]) => `--${name}=${value}`);
  const args = ["-m", "jupyterlab", ...options, ...Deno.args];
  const server = new Deno.Command(python, { args, env, cwd: projectPath() }).spawn();
  // The server shuts its kernels down; were this process to end first, they would be left running.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    Deno.addSignalListener(signal, () => server.kill("SIGTERM"));
  }
  Deno.exit((await server.status).code);
});
