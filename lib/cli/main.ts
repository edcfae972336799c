/** The `lexnorm` command. */
import { writeFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { diskError } from "../base/disk.ts";
import { LexnormError, Stopped } from "../base/errors.ts";
import { COMMANDS } from "./commands.ts";
import { endProgress } from "./terminal.ts";

// `deno task` moves to the checkout's root, but the user's paths are relative to where they are.
const typedIn = Deno.env.get("LEXNORM_CWD");
if (typedIn) Deno.chdir(typedIn);
Deno.env.delete("LEXNORM_CWD");

const program = new Command("lexnorm").description("Lexical normalisation: train, score, reproduce and clean")
  .version(manifest.version).exitOverride()
  // Written at once, so that a failure to write the help is reported like any other.
  .configureOutput({ writeOut: (text) => writeFileSync(1, text) });
for (const addCommand of COMMANDS) addCommand(program);

function exitCodeOf(thrown: unknown): number {
  // Every write to a file names it, so one that names none was to standard output.
  const error = diskError("standard output", thrown);
  if (error instanceof CommanderError) return error.exitCode;
  // The reader of our output, such as `head`, has had enough.
  if (error instanceof Error && "code" in error && error.code === "EPIPE") return 0;
  if (!(error instanceof LexnormError)) throw error;
  endProgress();
  console.error(error instanceof Stopped ? error.message : `error: ${error.message}`);
  return error instanceof Stopped ? 130 : 1;
}

Deno.exit(await program.parseAsync(Deno.args, { from: "user" }).then(() => Deno.exitCode, exitCodeOf));
