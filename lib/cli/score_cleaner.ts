/** `score` with one file: a cleaner, on a sheet of raw and corrected texts. */
import { scoreCleaner, type ScoreCleanerOptions, type ScoredRow } from "../annotate/corrections.ts";
import { counted, printable } from "./normalise_command.ts";
import { print, printJson, terminalMonitor } from "./terminal.ts";

const MOST_SHOWN = 5;

/** Prints the share of errors that the cleaner removes, and the rows that it harms most. */
export async function scoreSheet(
  sheet: string,
  { json, ...options }: ScoreCleanerOptions & { json?: boolean },
): Promise<void> {
  const { scored, ...score } = await scoreCleaner(sheet, { ...options, monitor: terminalMonitor() });
  const worse = scored.filter(({ before, after }) => after > before);
  if (json) return await printJson({ ...score, worseRows: worse.map(({ row }) => row) });
  const harm = ({ before, after }: ScoredRow): number => after - before;
  const lines = [
    `Errors removed: ${score.removed.toFixed(3)} (${counted(score.before, "error")} before, ` +
    `${score.after.toLocaleString("en")} after, in ${counted(score.rows, "row")})`,
    `Rows made worse: ${score.worse} (${(100 * score.worse / score.rows).toFixed(1)}%)`,
    ...worse.sort((a, b) => harm(b) - harm(a)).slice(0, MOST_SHOWN).flatMap((row) => [
      `\nRow ${row.row}`,
      ...(["raw", "cleaned", "right"] as const).map((form) =>
        `  ${form.padEnd(8)} ${printable(row[form].replace(/\s+/g, " "))}`
      ),
    ]),
  ];
  await print(`${lines.join("\n")}\n`);
}
