/** Everything that follows from the published run records. None of it needs a dataset. */
import { mean } from "../lib/base/collections.ts";
import { fingerprint } from "../lib/base/hash.ts";
import { claimsFigure, claimTable, verdictsTable } from "../lib/course/claims.ts";
import { categoryTable } from "../lib/course/datasets.ts";
import { storedMaps } from "../lib/course/stored_maps.ts";
import type { Figure } from "../lib/display/figure.ts";
import { resultsFigure, resultsTable } from "../lib/display/results.ts";
import { formatNumber, table } from "../lib/display/table.ts";
import { METRIC_NAMES, metricValue } from "../lib/evaluation/metrics.ts";
import { CLAIMS, QUESTIONS } from "../lib/experiments/claims/claims.ts";
import { storedFindings } from "../lib/experiments/claims/findings.ts";
import { findTable } from "../lib/experiments/find_table.ts";
import { listRuns } from "../lib/experiments/store.ts";
import { tableCsv } from "../lib/experiments/table_csv.ts";
import { TABLES } from "../lib/experiments/tables/mod.ts";

const PUBLISHED = { publishedOnly: true };
const CHARTED = ["table3", "table4", "table5", "table6", "table7", "table9"];

/** The text of each table's files, by their paths in `results`. */
export async function derivedTables(): Promise<Map<string, string>> {
  const findings = await storedFindings(), runs = await listRuns(PUBLISHED);
  const claims = [...CLAIMS, ...QUESTIONS].map(({ name }) => claimTable(name, findings));
  const files = new Map([
    ["tables/table1.md", categoryTable("correct").markdown()],
    ["tables/table2.md", categoryTable("erroneous").markdown()],
    ["tables/claims.md", [verdictsTable(findings), ...claims].map((each) => each.markdown()).join("\n")],
  ]);
  for (const each of TABLES) {
    files.set(`tables/${each.name}.csv`, await tableCsv(each, runs));
    files.set(`tables/${each.name}.md`, (await resultsTable(each, PUBLISHED)).markdown());
  }
  return files;
}

/** Each figure, by its path in `results`. */
export async function derivedFigures(): Promise<Map<string, Figure>> {
  const figures = new Map<string, Figure>(), findings = await storedFindings();
  const add = (name: string, figure: Figure): unknown => figures.set(`figures/${name}.svg`, figure);
  const withRuns = new Set((await listRuns(PUBLISHED)).map(({ config }) => config.dataset));
  for (const { name, datasets } of TABLES.filter(({ name }) => CHARTED.includes(name))) {
    for (const dataset of datasets.filter((dataset) => withRuns.has(dataset))) {
      add(`${name}-${dataset}`, await resultsFigure(name, dataset, PUBLISHED));
    }
  }
  for (const dataset of new Set(findings.map(({ dataset }) => dataset))) {
    add(`claims-${dataset}`, claimsFigure(findings, dataset));
  }
  for (const { name, variant, ...options } of MAPS) {
    for (const [preset, map] of await storedMaps(variant, { ...options, ...PUBLISHED })) {
      add(preset === "paper" ? `${name}-paper` : name, map);
    }
  }
  return figures;
}

const MAPS = [
  ...Object.entries({ normal: "normal", cauchy: "Cauchy" }).flatMap(([embedding, shown]) =>
    (["before", "after"] as const).map((when) => ({
      name: embedding === "normal" ? `figure3-${when}` : `figure3-${embedding}-${when}`,
      variant: `${embedding}-learned`,
      table: "table3",
      when,
      title: `Figure 3: ${shown} vectors, Twitter, ${when} training`,
    }))
  ),
  ...["Word2Vec", "FastText", "ELMo", "BERT"].map((shown) => ({
    name: shown === "ELMo" ? "figure4" : `figure4-${shown.toLowerCase()}`,
    variant: shown.toLowerCase(),
    dataset: "us-accidents-1k",
    title: `Figure 4: ${shown}, US Accidents`,
  })),
];

/** A figure's last line. Its pixels depend on the machine's fonts, so this is what says whether it is stale. */
export function stampOf({ spec }: Figure): string {
  return `<!-- drawn from ${fingerprint(spec)} -->\n`;
}

/** All at the `cpu` preset, so that a row compares like with like. */
async function headlineTable(): Promise<string> {
  const { cells } = await findTable("ranker", PUBLISHED);
  const gru = (await findTable("table7", { ...PUBLISHED, variants: ["word-dictionary"] })).cells;
  const rows = [...Map.groupBy(cells, ({ dataset }) => dataset)].map(([dataset, own]) => {
    const [ranker, lookup] = ["ranker", "lookup"].map((name) => own.find(({ variant }) => variant === name)!);
    const { metric, published } = ranker!, runs = gru.find((cell) => cell.dataset === dataset)?.runs ?? [];
    const shown = (value?: number): string => value === undefined ? "" : formatNumber(value, 3);
    return {
      "Dataset": dataset,
      "Metric": METRIC_NAMES[metric],
      "Lookup table": shown(lookup!.value),
      "The paper's Bi-GRU and dictionary": runs.length === 0
        ? ""
        : shown(mean(runs.map(({ scores }) => metricValue(scores.dictionary, metric)))),
      "Ranker": `${shown(ranker!.value)} ±${shown((ranker!.high! - ranker!.low!) / 2)}`,
      "Best published": shown(published),
    };
  });
  return table(rows).markdown();
}

/** The README, with today's figures between the marks that keep the formatter off its table. */
export async function withHeadline(readme: string): Promise<string> {
  const headline = await headlineTable();
  return readme.replace(
    /(?<=<!-- deno-fmt-ignore-start -->\n)[^]*(?=<!-- deno-fmt-ignore-end -->)/,
    () => `\n${headline}\n`,
  );
}
