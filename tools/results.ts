/** `deno task results`: rebuilds `results/tables`, `results/figures` and the README's table from `results/runs`. */
import { rmSync } from "node:fs";
import { writeAtomically } from "../lib/base/files.ts";
import { projectPath, resultsPath } from "../lib/base/paths.ts";
import { terminalMonitor } from "../lib/cli/terminal.ts";
import { FINDINGS_FILE, findingsCsv, testClaims } from "../lib/experiments/claims/findings.ts";
import { derivedFigures, derivedTables, stampOf, withHeadline } from "./derived_results.ts";
import { runTask } from "./jupyter.ts";

await runTask(async () => {
  const findings = await testClaims({ publishedOnly: true, monitor: terminalMonitor() });
  await writeAtomically(resultsPath(FINDINGS_FILE), findingsCsv(findings));

  const files = await derivedTables();
  for (const [path, figure] of await derivedFigures()) {
    files.set(path, `${await figure.svg()}\n${stampOf(figure)}`);
  }
  rmSync(resultsPath("figures"), { recursive: true, force: true });
  for (const [path, text] of files) await writeAtomically(resultsPath(path), text);

  const readme = projectPath("README.md");
  await writeAtomically(readme, await withHeadline(await Deno.readTextFile(readme)));
  console.error(`Wrote ${files.size + 1} files in results, and the README's table.`);
});
