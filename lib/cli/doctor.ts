import type { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { cachePath } from "../base/paths.ts";
import { DATASET_NAMES } from "../data/catalogue.ts";
import { isDatasetAtHand } from "../data/dataset.ts";
import { useBackend } from "../engine/backend.ts";
import { threadCount } from "../engine/hardware.ts";
import { TENSORFLOW_VERSION } from "../engine/native/build.ts";
import { tf } from "../engine/tf.ts";
import { backendOption } from "./options.ts";
import { printColumns, terminalMonitor } from "./terminal.ts";

export function doctorCommand(program: Command): void {
  program.command("doctor").description("show the backend, device, versions and datasets at hand")
    .addOption(backendOption())
    .action(doctor);
}

async function doctor(flags: { backend?: string }): Promise<void> {
  const { name, device, remark } = await useBackend(flags.backend, terminalMonitor());
  await printColumns([
    ["backend", name],
    ["device", remark ? `${device}; ${remark}` : device],
    ["threads", threadCount()],
    ["lexnorm", manifest.version],
    ["Deno", Deno.version.deno],
    ["TensorFlow.js", tf.version_core],
    ...name === "native" || name === "cuda" ? [["TensorFlow", TENSORFLOW_VERSION]] : [],
    ["cache", cachePath()],
    ["mirror", Deno.env.get("LEXNORM_MIRROR") || "none"],
    ...DATASET_NAMES.map((
      dataset,
    ) => [dataset, isDatasetAtHand(dataset) ? "at hand" : `not at hand: data fetch ${dataset}`]),
  ]);
}
