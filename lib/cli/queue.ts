import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { LexnormError, oneOf } from "../base/errors.ts";
import { checkOutput } from "../base/files.ts";
import { type Monitor, throwIfStopped } from "../base/monitor.ts";
import { projectPath } from "../base/paths.ts";
import { PRESETS } from "../base/settings.ts";
import { datasetName } from "../data/catalogue.ts";
import { askedBackend, useBackend } from "../engine/backend.ts";
import { nvidiaGpus, threadCount } from "../engine/hardware.ts";
import { findGpu } from "../engine/webgpu/probe.ts";
import { queueOf } from "../experiments/queue/order.ts";
import { backlogOf, runQueue } from "../experiments/queue/run_queue.ts";
import { workersFor } from "../experiments/queue/schedule.ts";
import { THREE_DATASETS } from "../experiments/table.ts";
import { assignment, list, type TrainingFlags, wholeNumber } from "./options.ts";
import { minutes, reportRuns } from "./reproduce.ts";
import { notice, print, terminalMonitor } from "./terminal.ts";

interface Flags extends Pick<TrainingFlags, "backend" | "set"> {
  minutes?: number;
  out: string;
  stored?: string[];
  dataset?: string[];
  preset: string;
  jobs?: number;
  runs?: number;
  list?: boolean;
}

export function queueCommand(program: Command): void {
  program.command("queue").description("keep a GPU busy with the paper's runs, the most valuable first")
    .option("--minutes <n>", "end within this time; the next call goes on", minutes)
    .option("--out <file>", "the archive of finished records, which is added to", "lexnorm-runs.tar.gz")
    .option(
      "--stored <path>",
      "a folder or archive of records that are done already; may be repeated",
      (path: string, earlier: string[] = []) => [...earlier, path],
    )
    .addOption(
      new Option("--list", "print the runs still missing, in order, and train nothing").conflicts("minutes"),
    )
    .option("--dataset <name>", `by default the bundle's, or ${THREE_DATASETS.join(", ")}`, list)
    .option("--runs <n>", "do only the first N of the missing runs", wholeNumber(1))
    .option("--jobs <n>", "workers; by default one for every three minutes, up to six", wholeNumber(1, 1024))
    .option("--backend <name>", "by default webgpu on a GPU; name one to rehearse without")
    .option("--preset <name>", "another, to rehearse", "paper")
    .option("--set <key=value>", "change a setting, to rehearse; tables do not show such runs", assignment)
    .action(queue);
}

function usualDatasets(): readonly string[] {
  const contents = projectPath("bundle.json");
  return existsSync(contents) ? JSON.parse(Deno.readTextFileSync(contents)).datasets : THREE_DATASETS;
}

/** The device's name. Time is short, so a missing GPU is refused at once unless a backend was named. */
async function deviceOf(asked: string | undefined, monitor: Monitor): Promise<string> {
  if (asked) return (await useBackend(asked, monitor)).device;
  const gpu = await findGpu(monitor);
  if (gpu) return gpu;
  const [card] = await nvidiaGpus();
  throw new LexnormError(
    `WebGPU finds no GPU${
      card ? `, though there is an ${card.name}: set VK_DRIVER_FILES to its nvidia_icd.json` : ""
    }. ` +
      "To rehearse without one, give --preset quick and name a --backend.",
  );
}

async function queue(flags: Flags): Promise<void> {
  if (!flags.minutes && !flags.list) throw new LexnormError("Give --minutes N, or --list to see the queue.");
  const monitor = terminalMonitor(), asked = askedBackend(flags.backend), { out: archive } = flags;
  if (!flags.list) await checkOutput(archive);
  const { runs, withoutBert } = await queueOf({
    datasets: (flags.dataset ?? usualDatasets()).map(datasetName),
    preset: oneOf("preset", flags.preset, PRESETS),
    backend: asked ?? "webgpu",
    settings: flags.set,
  });
  const backlog = await backlogOf(runs, archive, flags.stored),
    missing = backlog.missing.slice(0, flags.runs);
  if (withoutBert > 0) notice(`BERT's weights are not here, so its ${withoutBert} runs are left out.`);
  if (!flags.minutes) return await print(missing.map(({ label }) => `${label}\n`).join(""));

  const workers = Math.min(flags.jobs ?? workersFor(flags.minutes, threadCount()), missing.length);
  if (workers > 0) {
    const device = await deviceOf(asked, monitor);
    notice(
      `Missing: ${backlog.missing.length} of ${runs.length} runs. Workers: ${workers}. Device: ${device}.`,
    );
  }
  // This clock began with the process, so starting up counts too.
  const deadline = flags.minutes * 60_000;
  const result = await runQueue({ ...backlog, missing }, { archive, deadline, workers, monitor });
  notice(
    `Records in ${archive}: ${backlog.records.size}. In the checkout, \`deno task results FILE\` publishes them.`,
  );
  const left = result.left + backlog.missing.length - missing.length;
  reportRuns({ ...result, left, skipped: runs.length - backlog.missing.length });
  throwIfStopped(monitor);
}
