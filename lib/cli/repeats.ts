/** What happens when an option that takes one value is given twice. This runs on Node too. */
import type { Command } from "commander";
import { quote } from "../base/errors.ts";
import { notice } from "./progress.ts";

/** In this command and all under it, the last value still wins, and a notice says so. */
export function noticeRepeats(command: Command): void {
  command.commands.forEach(noticeRepeats);
  const given = new Map<string, string>();
  for (const option of command.options) {
    const key = option.attributeName();
    // Commander's own listener has run by now, so a value that gathers shows as a list or an object.
    command.on(`option:${option.name()}`, (value?: string) => {
      if (typeof command.getOptionValue(key) === "object") return;
      const written = value === undefined ? option.long! : `${option.long} ${quote(value)}`,
        earlier = given.get(key);
      if (earlier !== undefined && earlier !== written) {
        notice(`warning: ${written} wins over the earlier ${earlier}.`);
      }
      given.set(key, written);
    });
  }
}
