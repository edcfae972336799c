import type { Command } from "commander";
import { trainCleaner } from "../annotate/corrections.ts";
import { LexnormError, UnusedOption } from "../base/errors.ts";
import { checkOutput } from "../base/files.ts";
import { DATASET_NAMES } from "../data/catalogue.ts";
import { EMBEDDINGS } from "../embeddings/registry.ts";
import { holdsCorrections } from "../files/corrections.ts";
import { fileSource } from "../files/file_source.ts";
import { SYSTEMS } from "../models/registry.ts";
import { trainModel } from "../models/train.ts";
import { type TrainingFlags, wholeNumber, withSheetOptions, withTrainingOptions } from "./options.ts";
import { printJson, terminalMonitor } from "./terminal.ts";

interface Flags extends TrainingFlags {
  system?: string;
  column?: string;
  right?: string;
  sheet?: string;
  encoding?: string;
  dataset?: string;
  out: string;
  embedding?: string;
  seed?: number;
  flagger?: boolean;
}

const names = (parts: readonly { name: string }[]): string => parts.map(({ name }) => name).join(", ");

export function trainCommand(program: Command): void {
  const command = program.command("train").description("train a system and save the model")
    .option("--system <name>", `${names(SYSTEMS)}; with --train, by default ranker`)
    .requiredOption("--out <model>", "where to save it")
    .option("--dataset <name>", DATASET_NAMES.join(", "));
  withTrainingOptions(command)
    .option(
      "--embedding <name-or-file>",
      `${names(EMBEDDINGS.filter(({ name }) => name !== "vectors"))}, or a vector file; a+b concatenates`,
    )
    .option("--seed <n>", "by default 1", wholeNumber(0))
    .option("--flagger", "train the flagger too")
    .optionsGroup("Where --train is a sheet of raw and corrected texts:");
  withSheetOptions(command)
    .option("--encoding <name>", "such as windows-1252; by default utf-8")
    .action(train);
}

async function train(
  { dataset, train, like, out, set, column, right, sheet, encoding, ...options }: Flags,
): Promise<void> {
  const choice = train === undefined ? dataset : { train, like }, layout = { column, right, sheet, encoding };
  if (choice === undefined) throw new LexnormError("Say what to train on: --dataset NAME or --train FILE.");
  const [named] = Object.entries(layout).find(([, value]) => value !== undefined) ?? [];
  if (named && train === undefined) {
    throw new UnusedOption(`--${named} is for a sheet that is given with --train.`);
  }
  const isSheet = train !== undefined &&
    (named !== undefined || await holdsCorrections(fileSource(train)));
  if (train === undefined && options.system === undefined) {
    throw new LexnormError(`Name a --system: ${names(SYSTEMS)}.`);
  }
  await checkOutput(out, [train, options.corpus, options.words, options.lexicon, options.embedding]);
  const monitor = terminalMonitor("Stopped. The same command goes on from the last checkpoint.");
  const training = { system: "ranker", ...options, settings: set, monitor };
  const model =
    await (isSheet ? trainCleaner(train, { ...training, ...layout, like }) : trainModel(choice, training));
  await model.save(out);
  const { config: { system, embedding = null, preset, seed }, backend, device, seconds } = model.info;
  await printJson({ system, embedding, preset, backend, device, seed, seconds });
}
