/** The `lexnorm` command. */
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { LexnormError, Stopped } from "../base/errors.ts";
import { COMMANDS } from "./commands.ts";
import { endProgress } from "./terminal.ts";

// `deno task` moves to the checkout's root, but the user's paths are relative to where they are.
const typedIn = Deno.env.get("LEXNORM_CWD");
if (typedIn) Deno.chdir(typedIn);
Deno.env.delete("LEXNORM_CWD");

const program = new Command("lexnorm").description("Lexical normalisation: train, score, reproduce and clean")
  .version(manifest.version).exitOverride();
for (const addCommand of COMMANDS) addCommand(program);

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode;
  // The reader of our output, such as `head`, has had enough.
  if (error instanceof Deno.errors.BrokenPipe) return 0;
  if (!(error instanceof LexnormError)) throw error;
  endProgress();
  console.error(error instanceof Stopped ? error.message : `error: ${error.message}`);
  return error instanceof Stopped ? 130 : 1;
}

Deno.exit(await program.parseAsync(Deno.args, { from: "user" }).then(() => Deno.exitCode, exitCodeOf));
