/** What the paired tests say of the paper's claims. */
import { listed } from "../base/collections.ts";
import { named } from "../base/errors.ts";
import { METRIC_NAMES } from "../evaluation/metrics.ts";
import { type Claim, CLAIMS, comparisonsOf, QUESTIONS } from "../experiments/claims/claims.ts";
import { type Finding, jointVerdict, type Verdict } from "../experiments/claims/findings.ts";
import { ownShare } from "../experiments/origin.ts";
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

const listedOver = (findings: readonly Finding[], textOf: (finding: Finding) => string): string =>
  listed(findings.flatMap((finding) => textOf(finding).split(" and ")));

const ownOf = ({ own = 0, runs }: Finding): string => ownShare(own, runs.split(" ").length);

const mixesPresets = (findings: readonly Finding[]): boolean =>
  new Set(findings.map(({ preset }) => preset)).size > 1;

/** The devices of each preset, and any short pre-training. */
function originOf(findings: readonly Finding[]): string {
  const presets = [...Map.groupBy(findings, ({ preset }) => preset)].map(([preset, own]) =>
    `Preset: ${preset}. Device: ${listedOver(own, ({ device }) => device)}.`
  );
  return [...presets, ...new Set(findings.flatMap(({ pretraining }) => pretraining ?? []))].join(" ");
}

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
  const rows = parts.map(({ finding, ...part }) => ({
    ...part,
    ...finding ? figuresOf(finding) : { published: "", ours: "not run" },
    ...mixesPresets(found) && { preset: finding?.preset },
    ...finding?.own ? { yours: ownOf(finding) } : {},
  }));
  const metrics = listedOver(found, ({ metric }) => METRIC_NAMES[metric]);
  const note = `Differences in ${metrics} on the test set. ${originOf(found)}`;
  return table(rows, { title: `${claim.statement}: ${verdictOn(parts)}`, ...found.length > 0 && { note } });
}

const ofThePaper = (findings: readonly Finding[]): Finding[] =>
  findings.filter(({ claim }) => CLAIMS.some(({ name }) => name === claim));

/** Each of the paper's claims, with its verdict on each dataset and in all. */
export function verdictsTable(findings: readonly Finding[]): TableOutput {
  const shown = ofThePaper(findings);
  const rows = CLAIMS.map((claim, i) => {
    const parts = partsOf(claim, findings);
    const verdicts = [...Map.groupBy(parts, ({ dataset }) => dataset)].map((
      [dataset, own],
    ) => [dataset, verdictOn(own)]);
    const found = parts.flatMap(({ finding }) => finding ?? []), withOwn = found.filter(({ own }) => own);
    return {
      "": i + 1,
      claim: claim.statement,
      ...Object.fromEntries(verdicts),
      "in all": verdictOn(parts),
      ...mixesPresets(shown) && { preset: listedOver(found, ({ preset }) => preset) },
      ...withOwn.length > 0 &&
        { yours: withOwn.map((each) => `${each.comparison}, ${each.dataset}: ${ownOf(each)}`).join("; ") },
    };
  });
  const note = [
    originOf(shown),
    mixesPresets(shown) && "The two sides of a comparison are always of one preset.",
  ];
  return table(rows, { title: "The paper's claims, at our scale", note: note.filter(Boolean).join(" ") });
}

/** Our differences on one dataset, with their intervals, beside the published ones. */
export function claimsFigure(findings: readonly Finding[], dataset: string): Figure {
  const shown = ofThePaper(findings).filter((finding) => finding.dataset === dataset);
  const bars = shown.flatMap((finding) => {
    const number = CLAIMS.findIndex(({ name }) => name === finding.claim) + 1;
    const marks = [mixesPresets(shown) && `${finding.preset} preset`, ownOf(finding)].filter(Boolean).join(
      ", ",
    );
    const label = `${number}. ${finding.comparison}${marks && ` (${marks})`}`;
    const { difference: value, low, high, published } = finding;
    return [
      { label, group: "ours", value, low, high },
      ...published === undefined ? [] : [{ label, group: "published", value: published }],
    ];
  });
  return barPlot(bars, {
    title: `The differences that the claims rest on: ${dataset}. ${originOf(shown)}`,
    x: "difference in F1, with a 95% paired interval",
    y: "claim and comparison",
    width: 860,
  });
}
