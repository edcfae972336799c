/** What the paired tests say of the paper's claims. */
import { named } from "../base/errors.ts";
import { METRIC_NAMES } from "../evaluation/metrics.ts";
import { CLAIMS, QUESTIONS } from "../experiments/claims/claims.ts";
import { type Finding, jointVerdict } from "../experiments/claims/findings.ts";
import type { Figure } from "./figure.ts";
import { barPlot } from "./plots.ts";
import { formatNumber, table, type TableOutput } from "./table.ts";

const signed = (value: number): string => `${value < 0 ? "−" : "+"}${formatNumber(Math.abs(value), 3)}`;

/**
 * One claim's comparisons: the published difference, ours with its interval, and the verdict.
 *
 * ```ts
 * console.log(claimTable("self", await storedFindings()));
 * ```
 */
export function claimTable(name: string, findings: readonly Finding[]): TableOutput {
  const claim = named("claim", name, [...CLAIMS, ...QUESTIONS]);
  const own = findings.filter((finding) => finding.claim === claim.name);
  const listed = (textOf: (finding: Finding) => string): string => [...new Set(own.map(textOf))].join(", ");
  const rows = own.map(({ dataset, comparison, published, difference, low, high, p, seeds, verdict }) => ({
    dataset,
    comparison,
    published: published === undefined ? "" : signed(published),
    ours: signed(difference),
    "95% interval": `${signed(low)} to ${signed(high)}`,
    p: p <= 0.002 ? "≤ 0.002" : formatNumber(p, p < 0.1 ? 3 : 2),
    seeds,
    verdict,
  }));
  return table(rows, {
    title: `${claim.statement}: ${jointVerdict(own)}`,
    note: `Differences in ${listed(({ metric }) => METRIC_NAMES[metric])} on the test set. ` +
      `Preset: ${listed(({ preset }) => preset)}. Device: ${listed(({ device }) => device)}.`,
  });
}

/** Each of the paper's claims, with its verdict on each dataset and in all. */
export function verdictsTable(findings: readonly Finding[]): TableOutput {
  const datasets = [...new Set(findings.map(({ dataset }) => dataset))];
  const rows = CLAIMS.map(({ name, statement }, i) => {
    const own = findings.filter(({ claim }) => claim === name),
      parts = Map.groupBy(own, ({ dataset }) => dataset);
    const verdicts = datasets.map((
      dataset,
    ) => [dataset, parts.has(dataset) ? jointVerdict(parts.get(dataset)!) : ""]);
    return { "": i + 1, claim: statement, ...Object.fromEntries(verdicts), "in all": jointVerdict(own) };
  });
  return table(rows, { title: "The paper's claims, at our scale" });
}

/** Our differences on one dataset, with their intervals, beside the published ones. */
export function claimsFigure(findings: readonly Finding[], dataset: string): Figure {
  const bars = findings.filter((finding) => finding.dataset === dataset).flatMap((finding) => {
    const number = CLAIMS.findIndex(({ name }) => name === finding.claim) + 1;
    const { difference: value, low, high, published } = finding, label = `${number}. ${finding.comparison}`;
    return number === 0 ? [] : [
      { label, group: "ours", value, low, high },
      ...published === undefined ? [] : [{ label, group: "published", value: published }],
    ];
  });
  return barPlot(bars, {
    title: `The differences that the claims rest on: ${dataset}`,
    x: "difference in F1, with a 95% paired interval",
    y: "claim and comparison",
    width: 860,
  });
}
