import { type Command, Option } from "commander";
import { LexnormError } from "../base/errors.ts";
import { checkOutput } from "../base/files.ts";
import { PRESETS } from "../base/settings.ts";
import { pretrainVectors, writeVectors } from "../embeddings/word_vectors.ts";
import { assignment, type TrainingFlags } from "./options.ts";
import { notice, terminalMonitor } from "./terminal.ts";

export function embeddingCommand(program: Command): void {
  program.command("embedding").description("work with word vectors")
    .command("export").description(
      "pre-train word vectors, or take them from the cache, and write them for gensim",
    )
    .argument("<name>", "word2vec or fasttext")
    .requiredOption("--out <file>", "word2vec's text format, or binary for .bin; gzipped for .gz")
    .option("--dataset <name>", "a dataset of the catalogue, with its unlabelled text")
    .addOption(new Option("--train <file>", "your own labelled file").conflicts("dataset"))
    .option("--corpus <file>", "unlabelled text, one document a line")
    .option("--preset <name>", `${PRESETS.join(", ")}; by default cpu`)
    .option("--set <key=value>", "change a setting; an unknown key lists them", assignment)
    .action(exportVectors);
}

async function exportVectors(
  name: string,
  flags: TrainingFlags & { out: string; dataset?: string },
): Promise<void> {
  const { out, train, corpus, preset, set: settings } = flags, dataset = train ? { train } : flags.dataset;
  if (!dataset) {
    throw new LexnormError("Give --dataset NAME or --train FILE, which says how text is tokenised.");
  }
  await checkOutput(out, [train, corpus]);
  const monitor = terminalMonitor("Stopped. The same command goes on from here.");
  const table = await pretrainVectors(name, dataset, { corpus, preset, settings, monitor });
  await writeVectors(out, table, monitor);
  notice(`Wrote ${table.words.length} words of ${table.width} numbers to ${out}.`);
}
