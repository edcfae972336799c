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
import { findTable, type FoundCell } from "../find_table.ts";
import { predictionsOf } from "../record.ts";
import type { FindOptions } from "../store.ts";
import { CLAIMS, type Comparison, comparisonsOf, QUESTIONS } from "./claims.ts";

export type Verdict = "holds" | "does not hold" | "can't tell";

/** One comparison on one dataset. */
export interface Finding extends PairedDifference {
  claim: string;
  dataset: string;
  comparison: string;
  metric: Metric;
  preset: string;
  device: string;
  /** The fewest that a trained side has. */
  seeds: number;
  published?: number;
  verdict: Verdict;
  /** The ids of both sides' runs, with spaces between. */
  runs: string;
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

/** The runs behind every comparison: at the `paper` preset where both sides have them. This needs no data. */
export async function findMatches(options: FindOptions = {}): Promise<Match[]> {
  const matches: Match[] = [];
  for (const claim of [...CLAIMS, ...QUESTIONS]) {
    for (const { comparison, dataset } of comparisonsOf(claim)) {
      for (const preferred of ["paper", "cpu"]) {
        const cells = await Promise.all(
          comparison.sides.map(async ([table, variant, preset = preferred]) =>
            (await findTable(table, { ...options, preset, datasets: [dataset], variants: [variant] }))
              .cells[0]!
          ),
        ) as Match["cells"];
        if (cells.some(({ runs }) => runs.length === 0)) continue;
        const ids = new Set(cells.flatMap(({ runs }) => runs.map(({ id }) => id)));
        matches.push({ claim: claim.name, comparison, cells, runs: [...ids].join(" ") });
        break;
      }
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
    const trained = cells.filter(({ baseline }) => !baseline);
    const isPublished = first.published !== undefined && second.published !== undefined &&
      first.preset === second.preset;
    findings.push({
      claim,
      dataset,
      comparison: comparison.label,
      metric,
      preset: listed(cells.map(({ preset }) => preset)),
      device: listed(trained.flatMap((cell) => cell.runs.map(({ device }) => device))),
      seeds: Math.min(...trained.map((cell) => cell.runs.length)),
      ...found,
      published: comparison.published?.[dataset] ??
        (isPublished ? first.published! - second.published! : undefined),
      verdict: verdictOf(found, comparison.claimed),
      runs,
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
    .map((finding) => ({ ...finding, published: finding.published ?? undefined }));
}
