/** What the paired tests say of the paper's claims. */
import { listed } from "../base/collections.ts";
import { named } from "../base/errors.ts";
import type { Interval } from "../evaluation/bootstrap.ts";
import { METRIC_NAMES } from "../evaluation/metrics.ts";
import {
  type Claim,
  CLAIMS,
  type Comparison,
  comparisonsOf,
  QUESTIONS,
} from "../experiments/claims/claims.ts";
import { type Finding, jointVerdict, type Verdict } from "../experiments/claims/findings.ts";
import { ownShare } from "../experiments/origin.ts";
import { THREE_DATASETS } from "../experiments/table.ts";
import type { Figure } from "../display/figure.ts";
import { barPlot } from "../display/plots.ts";
import { formatNumber, table, type TableOutput } from "../display/table.ts";

/** A comparison on one dataset, with its finding if both its sides have been run. */
interface Test {
  dataset: string;
  comparison: Comparison;
  finding?: Finding;
}

/** One thing that a claim says. Its letter is empty where the claim says only one. */
interface Part {
  letter: string;
  statement: string;
  tests: Test[];
}

const signed = (value: number): string => `${value < 0 ? "−" : "+"}${formatNumber(Math.abs(value), 3)}`;

function partsOf(claim: Claim, findings: readonly Finding[]): Part[] {
  const statementOf = ({ part }: Comparison): string => part ?? claim.statement;
  const statements = [...new Set(claim.comparisons.map(statementOf))];
  const tests = comparisonsOf(claim).map(({ comparison, dataset }) => ({
    dataset,
    comparison,
    finding: findings.find((each) =>
      each.claim === claim.name && each.dataset === dataset && each.comparison === comparison.label
    ),
  }));
  return statements.map((statement, i) => ({
    letter: statements.length > 1 ? "abcdefgh"[i]! : "",
    statement,
    tests: tests.filter(({ comparison }) => statementOf(comparison) === statement),
  }));
}

const foundIn = (tests: readonly Test[]): Finding[] => tests.flatMap(({ finding }) => finding ?? []);

const verdictOn = (tests: readonly Test[]): Verdict =>
  jointVerdict(tests.map(({ finding }) => finding?.verdict ?? "can't tell"));

const tooSmallIn = (
  tests: readonly Test[],
): string[] => [...new Set(tests.flatMap(({ comparison }) => comparison.tooSmall ?? []))];

/** The verdict, which says so if it may be true of our small models alone. */
const qualified = (tests: readonly Test[]): string =>
  verdictOn(tests) + (tooSmallIn(tests).length > 0 ? ", at our size" : "");

/** Where the claim puts the difference, in words. */
function marginOf({ low, high }: Interval): string {
  const plain = (end: number): string => String(end).replace("-", "−");
  return high === Infinity
    ? `above ${plain(low)}`
    : low === -Infinity
    ? `below ${plain(high)}`
    : `within ${high}`;
}

const DATA_NOTES: Readonly<Record<string, string>> = {
  "us-accidents-1k":
    "us-accidents-1k has a ninth of the paper's labelled reports, too few to speak for theirs.",
  "maintnorm-lower": "MaintNorm stands in for the paper's Australian set, which was never released.",
};

const dataNotes = (
  tests: readonly Test[],
): string[] => [...new Set(tests.flatMap(({ dataset }) => DATA_NOTES[dataset] ?? []))];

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

function figuresOf({ published, difference, low, high, p, seeds }: Finding): Record<string, string | number> {
  return {
    published: published === undefined ? "" : signed(published),
    ours: signed(difference),
    "95% interval": `${signed(low)} to ${signed(high)}`,
    p: p <= 0.002 ? "≤0.002" : formatNumber(p, p < 0.1 ? 3 : 2),
    seeds,
  };
}

/**
 * One claim's comparisons: the published difference, ours with its interval, the margin and the verdict.
 *
 * ```ts
 * console.log(claimTable("self", await storedFindings()));
 * ```
 */
export function claimTable(name: string, findings: readonly Finding[]): TableOutput {
  const parts = partsOf(named("claim", name, [...CLAIMS, ...QUESTIONS]), findings);
  const all = parts.flatMap(({ tests }) => tests), found = foundIn(all), tooSmall = tooSmallIn(all);
  const rows = parts.flatMap(({ letter, tests }) =>
    tests.map(({ dataset, comparison, finding }) => ({
      ...letter && { "": letter },
      dataset,
      comparison: comparison.label,
      ...finding
        ? figuresOf(finding)
        : { published: "", ours: "not run", "95% interval": "", p: "", seeds: "" },
      margin: marginOf(comparison.claimed),
      verdict: finding?.verdict,
      ...mixesPresets(found) && { preset: finding?.preset },
      ...finding?.own ? { yours: ownOf(finding) } : {},
    }))
  );
  const title = parts.map(({ letter, statement, tests }) =>
    `${letter && `(${letter}) `}${statement}: ${qualified(tests)}`
  ).join(". ");
  const note = [
    ...tooSmall.length > 0 ? [`Too small to speak for theirs: our ${tooSmall.join(", ")}.`] : [],
    ...dataNotes(all),
    `Differences in ${listedOver(found, ({ metric }) => METRIC_NAMES[metric])} on the test set.`,
    originOf(found),
  ];
  return table(rows, { title, ...found.length > 0 && { note: note.join(" ") } });
}

const ofThePaper = (findings: readonly Finding[]): Finding[] =>
  findings.filter(({ claim }) => CLAIMS.some(({ name }) => name === claim));

/** Each part of each of the paper's claims, with its margin, and its verdict on each dataset and in all. */
export function verdictsTable(findings: readonly Finding[]): TableOutput {
  const shown = ofThePaper(findings);
  const parts = CLAIMS.flatMap((claim, i) =>
    partsOf(claim, findings).map((part) => ({ ...part, number: i + 1 }))
  );
  const rows = parts.map(({ number, letter, statement, tests }) => {
    const verdicts = THREE_DATASETS.map((name) => {
      const own = tests.filter(({ dataset }) => dataset === name);
      return [name, own.length > 0 ? verdictOn(own) : ""];
    });
    const found = foundIn(tests), withOwn = found.filter(({ own }) => own);
    return {
      "": number + letter,
      claim: statement,
      margin: listed(tests.map(({ comparison }) => marginOf(comparison.claimed))),
      ...Object.fromEntries(verdicts),
      "in all": qualified(tests),
      "too small to speak for theirs": tooSmallIn(tests).join(", "),
      ...mixesPresets(shown) && { preset: listedOver(found, ({ preset }) => preset) },
      ...withOwn.length > 0 &&
        { yours: withOwn.map((each) => `${each.comparison}, ${each.dataset}: ${ownOf(each)}`).join("; ") },
    };
  });
  const note = [
    ...dataNotes(parts.flatMap(({ tests }) => tests)),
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
