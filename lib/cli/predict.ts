import type { Command } from "commander";
import { chunks } from "../base/collections.ts";
import { tick } from "../base/monitor.ts";
import { formatNorm, readDocuments } from "../data/formats/mod.ts";
import { loadModel } from "../models/model.ts";
import { backendOption, list } from "./options.ts";
import { print, terminalMonitor } from "./terminal.ts";

const DOCUMENTS_BETWEEN_REPORTS = 2000;

export function predictCommand(program: Command): void {
  program.command("predict").description("label the tokens of a file in any dataset format")
    .argument("<model>", "a saved model")
    .argument("<file>", "tokenised documents; any labels are ignored")
    .option("--post <names>", "dictionary, flagger, or both with a comma", list)
    .addOption(backendOption())
    .action(predict);
}

async function predict(
  path: string,
  file: string,
  flags: { post?: string[]; backend?: string },
): Promise<void> {
  const documents = await readDocuments(file), monitor = terminalMonitor();
  const normaliser = (await loadModel(path, { backend: flags.backend, monitor })).withPost(flags.post ?? []);
  const output: string[] = [];
  let done = 0;
  for (const group of chunks(documents, DOCUMENTS_BETWEEN_REPORTS)) {
    output.push(formatNorm(await normaliser.predict(group)));
    await tick(monitor, {
      task: "Predicting",
      done: done += group.length,
      total: documents.length,
      unit: "documents",
    });
  }
  await print(output.join(""));
}
