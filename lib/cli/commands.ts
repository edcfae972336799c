import type { Command } from "commander";
import { benchCommand } from "./bench.ts";
import { dataCommand } from "./data.ts";
import { doctorCommand } from "./doctor.ts";
import { embeddingCommand } from "./embedding.ts";
import { normaliseCommand } from "./normalise.ts";
import { addPage } from "./page_command.ts";
import { predictCommand } from "./predict.ts";
import { queueCommand } from "./queue.ts";
import { reproduceCommand, workerCommand } from "./reproduce.ts";
import { tablesCommand } from "./tables.ts";
import { scoreCommand } from "./score.ts";
import { termsCommand } from "./terms.ts";
import { trainCommand } from "./train.ts";

/** Each adds its commands to the program, in the order of the help. */
export const COMMANDS: readonly ((program: Command) => void)[] = [
  doctorCommand,
  dataCommand,
  embeddingCommand,
  trainCommand,
  predictCommand,
  scoreCommand,
  reproduceCommand,
  queueCommand,
  tablesCommand,
  workerCommand,
  benchCommand,
  normaliseCommand,
  termsCommand,
  addPage,
];
