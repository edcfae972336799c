import type { Command } from "commander";
import { LexnormError } from "../base/errors.ts";
import { checkOutput } from "../base/files.ts";
import { DATASET_NAMES } from "../data/catalogue.ts";
import { EMBEDDINGS } from "../embeddings/registry.ts";
import { SYSTEMS } from "../models/registry.ts";
import { trainModel } from "../models/train.ts";
import { type TrainingFlags, wholeNumber, withTrainingOptions } from "./options.ts";
import { printJson, terminalMonitor } from "./terminal.ts";

interface Flags extends TrainingFlags {
  system: string;
  dataset?: string;
  out: string;
  embedding?: string;
  seed?: number;
  flagger?: boolean;
}

const names = (parts: readonly { name: string }[]): string => parts.map(({ name }) => name).join(", ");

export function trainCommand(program: Command): void {
  const command = program.command("train").description("train a system and save the model")
    .requiredOption("--system <name>", names(SYSTEMS))
    .requiredOption("--out <model>", "where to save it")
    .option("--dataset <name>", DATASET_NAMES.join(", "));
  withTrainingOptions(command)
    .option(
      "--embedding <name-or-file>",
      `${names(EMBEDDINGS.filter(({ name }) => name !== "vectors"))}, or a vector file; a+b concatenates`,
    )
    .option("--seed <n>", "by default 1", wholeNumber(0))
    .option("--flagger", "train the flagger too")
    .action(train);
}

async function train({ dataset, train, like, out, set, ...options }: Flags): Promise<void> {
  const choice = train === undefined ? dataset : { train, like };
  if (choice === undefined) throw new LexnormError("Say what to train on: --dataset NAME or --train FILE.");
  await checkOutput(out, [train, options.corpus, options.words, options.lexicon, options.embedding]);
  const monitor = terminalMonitor("Stopped. The same command goes on from the last checkpoint.");
  const model = await trainModel(choice, { ...options, settings: set, monitor });
  await model.save(out);
  const { config: { system, embedding = null, preset, seed }, backend, device, seconds } = model.info;
  await printJson({ system, embedding, preset, backend, device, seed, seconds });
}
