/** What the paired tests say of the paper's claims. */
import { listed } from "../base/collections.ts";
import { named } from "../base/errors.ts";
import { METRIC_NAMES } from "../evaluation/metrics.ts";
import { type Claim, CLAIMS, comparisonsOf, QUESTIONS } from "../experiments/claims/claims.ts";
import { type Finding, jointVerdict, type Verdict } from "../experiments/claims/findings.ts";
import type { Figure } from "../display/figure.ts";
import { barPlot } from "../display/plots.ts";
import { formatNumber, table, type TableOutput } from "../display/table.ts";

interface Part {
  dataset: string;
  comparison: string;
  finding?: Finding;
}

const signed = (value: number): string => `${value < 0 ? "−" : "+"}${formatNumber(Math.abs(value), 3)}`;

/** Each comparison that a claim needs, by dataset, with its finding if both its sides have been run. */
function partsOf(claim: Claim, findings: readonly Finding[]): Part[] {
  return comparisonsOf(claim).map(({ comparison: { label }, dataset }) => ({
    dataset,
    comparison: label,
    finding: findings.find((each) =>
      each.claim === claim.name && each.dataset === dataset && each.comparison === label
    ),
  }));
}

const verdictOn = (parts: readonly Part[]): Verdict =>
  jointVerdict(parts.map(({ finding }) => finding?.verdict ?? "can't tell"));

function figuresOf(
  { published, difference, low, high, p, seeds, verdict }: Finding,
): Record<string, string | number> {
  return {
    published: published === undefined ? "" : signed(published),
    ours: signed(difference),
    "95% interval": `${signed(low)} to ${signed(high)}`,
    p: p <= 0.002 ? "≤0.002" : formatNumber(p, p < 0.1 ? 3 : 2),
    seeds,
    verdict,
  };
}

/**
 * One claim's comparisons: the published difference, ours with its interval, and the verdict.
 *
 * ```ts
 * console.log(claimTable("self", await storedFindings()));
 * ```
 */
export function claimTable(name: string, findings: readonly Finding[]): TableOutput {
  const claim = named("claim", name, [...CLAIMS, ...QUESTIONS]);
  const parts = partsOf(claim, findings), found = parts.flatMap(({ finding }) => finding ?? []);
  const ofAll = (textOf: (finding: Finding) => string): string =>
    listed(found.flatMap((finding) => textOf(finding).split(" and ")));
  const rows = parts.map(({ finding, ...part }) => ({
    ...part,
    ...finding ? figuresOf(finding) : { published: "", ours: "not run" },
  }));
  const note = `Differences in ${ofAll(({ metric }) => METRIC_NAMES[metric])} on the test set. ` +
    `Preset: ${ofAll(({ preset }) => preset)}. Device: ${ofAll(({ device }) => device)}.`;
  return table(rows, { title: `${claim.statement}: ${verdictOn(parts)}`, ...found.length > 0 && { note } });
}

/** Each of the paper's claims, with its verdict on each dataset and in all. */
export function verdictsTable(findings: readonly Finding[]): TableOutput {
  const rows = CLAIMS.map((claim, i) => {
    const parts = partsOf(claim, findings);
    const verdicts = [...Map.groupBy(parts, ({ dataset }) => dataset)].map((
      [dataset, own],
    ) => [dataset, verdictOn(own)]);
    return { "": i + 1, claim: claim.statement, ...Object.fromEntries(verdicts), "in all": verdictOn(parts) };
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
