import { deepEqual, equal, ok } from "node:assert/strict";
import { projectPath, resultsPath } from "../lib/base/paths.ts";
import { findMatches, storedFindings, verdictOf } from "../lib/experiments/claims/findings.ts";
import { derivedFigures, derivedTables, stampOf, withHeadline } from "../tools/derived_results.ts";

const stale = (path) => `${path} is stale: run \`deno task results\``;
const filesIn = (folder) =>
  Array.from(Deno.readDirSync(resultsPath(folder)), ({ name }) => `${folder}/${name}`).sort();

Deno.test("results/tables and the README's figures are those of the records", async () => {
  const tables = await derivedTables(), readme = await Deno.readTextFile(projectPath("README.md"));
  deepEqual(
    filesIn("tables"),
    [...tables.keys(), "tables/claims.csv", "tables/recipe.csv"].sort(),
    stale("results/tables"),
  );
  for (const [path, text] of tables) equal(await Deno.readTextFile(resultsPath(path)), text, stale(path));
  equal(readme, await withHeadline(readme.replace(/^\| twitter .*\n/m, "")), stale("README.md"));
});

Deno.test("results/figures are those of the records", async () => {
  const figures = await derivedFigures();
  deepEqual(filesIn("figures"), [...figures.keys()].sort(), stale("results/figures"));
  for (const [path, figure] of figures) {
    ok((await Deno.readTextFile(resultsPath(path))).endsWith(stampOf(figure)), stale(path));
  }
});

Deno.test("the stored findings rest on the records, and agree with their scores", async () => {
  const findings = await storedFindings(), matches = await findMatches({ publishedOnly: true });
  deepEqual(findings.map(({ runs }) => runs), matches.map(({ runs }) => runs), stale("claims.csv"));
  for (const [i, { cells: [first, second], comparison }] of matches.entries()) {
    const { difference, low, high, verdict } = findings[i];
    ok(Math.abs(difference - (first.value - second.value)) < 1e-4, stale("claims.csv"));
    // The stored ends are rounded, so a verdict may be that of a slightly wider or narrower interval.
    const near = [-1e-4, 1e-4].map((slack) =>
      verdictOf({ low: low - slack, high: high + slack }, comparison.claimed)
    );
    ok(near.includes(verdict), stale("claims.csv"));
  }
});
