/** Puts the claims to the stored runs. That needs the datasets' labels, so the findings are stored too. */
import Papa from "papaparse";
import { listed } from "../../base/collections.ts";
import { MEGABYTE, readText } from "../../base/files.ts";
import type { Monitor } from "../../base/monitor.ts";
import { resultsPath } from "../../base/paths.ts";
import { loadDataset } from "../../data/dataset.ts";
import type { Interval } from "../../evaluation/bootstrap.ts";
import type { Metric } from "../../evaluation/metrics.ts";
import { type PairedDifference, pairedDifference } from "../../evaluation/paired.ts";
import { findTable, type FoundCell, type TableQuery } from "../find_table.ts";
import { devicesOf, pretrainingNote } from "../origin.ts";
import { predictionsOf } from "../record.ts";
import type { FindOptions } from "../store.ts";
import { CLAIMS, type Comparison, comparisonsOf, QUESTIONS, type Side } from "./claims.ts";

/** What an interval says of a claim. */
export type Verdict = "holds" | "does not hold" | "can't tell";

/** One comparison on one dataset. */
export interface Finding extends PairedDifference {
  /** The claim's name. */
  claim: string;
  /** The dataset's name. */
  dataset: string;
  /** The comparison's label. */
  comparison: string;
  /** What the difference is of. */
  metric: Metric;
  /** That of both sides, or both presets where they are what is compared. */
  preset: string;
  /** Where the runs were made. */
  device: string;
  /** The fewest that a trained side has. */
  seeds: number;
  /** The paper's difference, where it has one. */
  published?: number;
  /** What the interval says of the claim. */
  verdict: Verdict;
  /** The ids of both sides' runs, with spaces between. */
  runs: string;
  /** How many of those are the reader's own. */
  own?: number;
  /** A sentence with the size of pre-training, where that is shorter than the preset's. */
  pretraining?: string;
}

/** A comparison on one dataset, both of whose sides are stored. */
export interface Match {
  claim: string;
  comparison: Comparison;
  cells: [FoundCell, FoundCell];
  runs: string;
}

/** A claim holds if the whole interval is where it says, and does not if none of it is. */
export function verdictOf(found: Interval, claimed: Interval): Verdict {
  if (found.low > claimed.low && found.high < claimed.high) return "holds";
  return found.high <= claimed.low || found.low >= claimed.high ? "does not hold" : "can't tell";
}

/** A claim stands only if all its parts do, and falls with any one. */
export function jointVerdict(parts: readonly Verdict[]): Verdict {
  const verdicts = new Set(parts);
  if (verdicts.has("does not hold")) return "does not hold";
  return verdicts.size === 1 && verdicts.has("holds") ? "holds" : "can't tell";
}

/** The `paper` runs of a comparison replace its `cpu` ones once each side has this many seeds, or as many as those. */
export const SEEDS_FOR_A_VERDICT = 3;

/** The terms on which both sides may be looked up, the most telling first. */
const TERMS: readonly TableQuery[] = [
  { preset: "paper", pretraining: "full" },
  { preset: "paper", pretraining: "short" },
  { preset: "cpu" },
];

async function findSide(
  [table, variant, preset, settings]: Side,
  query: TableQuery & FindOptions,
): Promise<FoundCell> {
  const at = async (preset?: string): Promise<FoundCell> =>
    (await findTable(table, { ...query, preset, settings, variants: [variant] })).cells[0]!;
  const cell = await at(preset ?? query.preset);
  // The baseline is the same at every preset.
  return cell.baseline && cell.runs.length === 0 ? await at("cpu") : cell;
}

const trainedOf = (cells: readonly FoundCell[]): FoundCell[] => cells.filter(({ baseline }) => !baseline);
const seedsOf = (cells: readonly FoundCell[]): number =>
  Math.min(...trainedOf(cells).map(({ runs }) => runs.length));

/** The runs behind every comparison, both sides on the same terms unless the preset is its subject. This needs no data. */
export async function findMatches({ publishedOnly }: FindOptions = {}): Promise<Match[]> {
  const matches: Match[] = [];
  for (const claim of [...CLAIMS, ...QUESTIONS]) {
    for (const { comparison, dataset } of comparisonsOf(claim)) {
      const pairs = await Promise.all(TERMS.map((terms) => {
        const query = { ...terms, publishedOnly, datasets: [dataset] }, [first, second] = comparison.sides;
        return Promise.all([findSide(first, query), findSide(second, query)]);
      }));
      const stored = pairs.filter((pair) => pair.every(({ runs }) => runs.length > 0));
      const needed = Math.min(SEEDS_FOR_A_VERDICT, Math.max(...stored.map(seedsOf)));
      const cells = stored.find((pair) => seedsOf(pair) >= needed);
      if (!cells) continue;
      const ids = new Set(cells.flatMap(({ runs }) => runs.map(({ id }) => id)));
      matches.push({ claim: claim.name, comparison, cells, runs: [...ids].join(" ") });
    }
  }
  return matches;
}

/**
 * Runs a paired test for each comparison of each claim, the reader's own runs preferred. It trains nothing, but
 * downloads the datasets if need be.
 */
export async function testClaims(options: FindOptions & { monitor?: Monitor } = {}): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { claim, comparison, cells, runs } of await findMatches(options)) {
    const [first, second] = cells, { dataset, metric } = first;
    const { test, case: letterCase } = await loadDataset(dataset, options);
    const [a, b] = cells.map(({ runs, stage }) => runs.map((run) => predictionsOf(run, test, stage)));
    const found = pairedDifference(test, a!, b!, { metric, case: letterCase });
    const trained = trainedOf(cells);
    const own = new Set(cells.flatMap(({ runs }) => runs.filter(({ own }) => own).map(({ id }) => id)));
    const isPublished = !comparison.published && first.published !== undefined &&
      second.published !== undefined &&
      comparison.sides.every(([, , preset]) => preset === undefined);
    findings.push({
      claim,
      dataset,
      comparison: comparison.label,
      metric,
      preset: listed(trained.map(({ preset }) => preset)),
      device: devicesOf(trained.flatMap((cell) => cell.runs)),
      seeds: seedsOf(cells),
      ...found,
      published: comparison.published?.[dataset] ??
        (isPublished ? first.published! - second.published! : undefined),
      verdict: verdictOf(found, comparison.claimed),
      runs,
      own: own.size,
      pretraining: pretrainingNote(cells) || undefined,
    });
  }
  return findings;
}

export const FINDINGS_FILE = "tables/claims.csv";

export function findingsCsv(findings: readonly Finding[]): string {
  const rows = findings.map(({ difference, low, high, p, published }, i) => ({
    ...findings[i],
    ...Object.fromEntries(
      Object.entries({ difference, low, high, p, published }).map(([key, value]) => [key, value?.toFixed(4)]),
    ),
  }));
  return `${Papa.unparse(rows, { newline: "\n" })}\n`;
}

/**
 * What {@link testClaims} found in the published runs. This needs no data.
 *
 * ```ts
 * console.log((await storedFindings()).filter(({ claim }) => claim === "self"));
 * ```
 */
export async function storedFindings(): Promise<Finding[]> {
  const text = await readText(resultsPath(FINDINGS_FILE), MEGABYTE);
  const dynamicTyping = (field: string | number): boolean => field !== "runs";
  return Papa.parse<Finding>(text, { header: true, skipEmptyLines: true, dynamicTyping }).data
    .map((finding) => ({
      ...finding,
      published: finding.published ?? undefined,
      pretraining: finding.pretraining ?? undefined,
    }));
}
