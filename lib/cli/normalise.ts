import type { Command } from "commander";
import { normaliseFile } from "../normalise/load.ts";
import { addNormalise } from "./normalise_command.ts";

/** Adds `lexnorm normalise`, which takes any model. */
export function normaliseCommand(program: Command): void {
  addNormalise(program, normaliseFile);
}
