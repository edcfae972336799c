import type { Command } from "commander";
import { findTerms } from "../normalise/terms/load.ts";
import { addTerms } from "./terms_command.ts";

/** Adds `lexnorm terms`, which takes any model. */
export function termsCommand(program: Command): void {
  addTerms(program, findTerms);
}
