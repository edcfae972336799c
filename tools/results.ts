/**
 * `deno task results [ARCHIVE...]`: checks and publishes the records of any archives from `lexnorm queue`, then
 * rebuilds `results/tables`, `results/figures` and the README's table from `results/runs`.
 */
import { existsSync, globSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { Command } from "commander";
import { listed } from "../lib/base/collections.ts";
import { writeAtomically } from "../lib/base/files.ts";
import type { Monitor } from "../lib/base/monitor.ts";
import { projectPath, resultsPath } from "../lib/base/paths.ts";
import { notice, terminalMonitor } from "../lib/cli/terminal.ts";
import { FINDINGS_FILE, findingsCsv, testClaims } from "../lib/experiments/claims/findings.ts";
import { publishArchives } from "../lib/experiments/queue/publish.ts";
import { derivedFigures, derivedTables, stampOf, withHeadline } from "./derived_results.ts";
import { runTask } from "./jupyter.ts";

const textAt = (path: string): string | undefined =>
  existsSync(path) ? Deno.readTextFileSync(path) : undefined;

async function publish(archives: string[], monitor: Monitor): Promise<void> {
  // `deno task` moves to the checkout's root, but the user's paths are relative to where they are.
  const paths = archives.map((path) => resolve(Deno.env.get("INIT_CWD") ?? "", path));
  const { published, known, unscored } = await publishArchives(paths, monitor);
  const devices = listed(published.map(({ device }) => device));
  notice(
    `Records: ${published.length} published${devices && `, from ${devices}`}; ${known} published before.`,
  );
  if (unscored.length > 0) {
    notice(`The scores on ${listed(unscored)} were not checked: the data is not here.`);
  }
}

/** Returns how many files changed. */
async function rebuild(monitor: Monitor): Promise<number> {
  let changed = 0;
  async function update(path: string, text: string): Promise<void> {
    if (textAt(path) === text) return;
    await writeAtomically(path, text);
    changed++;
  }
  await update(resultsPath(FINDINGS_FILE), findingsCsv(await testClaims({ publishedOnly: true, monitor })));
  for (const [path, text] of await derivedTables()) await update(resultsPath(path), text);

  const figures = await derivedFigures();
  for (const [path, figure] of figures) {
    // Another machine's fonts would move the same figure's text a little, so its stamp decides.
    if (textAt(resultsPath(path))?.endsWith(stampOf(figure))) continue;
    await update(resultsPath(path), `${await figure.svg()}\n${stampOf(figure)}`);
  }
  for (const path of globSync("figures/*.svg", { cwd: resultsPath() }).filter((path) => !figures.has(path))) {
    rmSync(resultsPath(path));
    changed++;
  }

  // Records that LEXNORM_RESULTS keeps elsewhere are not the project's.
  const readme = projectPath("README.md");
  if (resultsPath() === projectPath("results")) await update(readme, await withHeadline(textAt(readme)!));
  return changed;
}

const { args: archives } = new Command("deno task results")
  .description("Rebuilds the tables and figures from the published runs")
  .argument("[archive...]", "records from `lexnorm queue`, to check and publish first")
  .parse(Deno.args, { from: "user" });

await runTask(async () => {
  const monitor = terminalMonitor();
  if (archives.length > 0) await publish(archives, monitor);
  notice(`Tables and figures are up to date. Files changed: ${await rebuild(monitor)}.`);
});
