/** `deno task setup`: all the set-up, ahead of time. */
import { runTask, setUpJupyter, setUpTraining } from "./jupyter.ts";

await runTask(async () => {
  const [native] = await Promise.all([setUpTraining(), setUpJupyter()]);
  console.error(native ? "Set-up is complete." : "Set-up is complete but for the native backend.");
});
