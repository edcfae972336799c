/** The `lexnorm-clean` command. This runs on Node too. */
import process from "node:process";
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { LexnormError, Stopped } from "../base/errors.ts";
import { normaliseFile } from "../normalise/light.ts";
import { findTerms } from "../normalise/terms/light.ts";
import { addNormalise } from "./normalise_command.ts";
import { addPage } from "./page_command.ts";
import { notice } from "./progress.ts";
import { addTerms } from "./terms_command.ts";

const program = new Command("lexnorm-clean").description("Clean raw text and tables: spelling and shorthand")
  .version(manifest.version).exitOverride();
addNormalise(program, normaliseFile);
addTerms(program, findTerms);
addPage(program);

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode;
  if (!(error instanceof LexnormError)) throw error;
  notice(error instanceof Stopped ? error.message : `error: ${error.message}`);
  return error instanceof Stopped ? 130 : 1;
}

process.exit(await program.parseAsync(process.argv.slice(2), { from: "user" }).then(() => 0, exitCodeOf));
