/** The explorer of two runs: where do they differ, and is the difference more than chance? */
import { LexnormError } from "../../base/errors.ts";
import { live } from "../../display/live.ts";
import type { Output } from "../../display/output.ts";
import { formatNumber } from "../../display/table.ts";
import { html, joined, type Markup } from "../../display/widget/markup.ts";
import { grid } from "../../display/widget/view.ts";
import { countEffects, type DisagreementRow, listDisagreements } from "../../evaluation/error_rows.ts";
import { score } from "../../evaluation/metrics.ts";
import { pairedDifference } from "../../evaluation/paired.ts";
import { type Findings, listWidget } from "./list_widget.ts";
import {
  isRun,
  type Judged,
  judged,
  open,
  type Opened,
  type Subject,
  type SubjectOptions,
} from "./subject.ts";

const SIDES = ["first", "second"] as const, EFFECTS = ["mends", "breaks"] as const;
type Names = Record<typeof SIDES[number], string>;

async function openTwo(named: Readonly<Record<string, Subject>>): Promise<[Names, Opened[]]> {
  const [first, second, ...more] = Object.keys(named ?? {});
  if (first === undefined || second === undefined || more.length > 0) {
    throw new LexnormError("Give two runs or models, each under a name, as in { lookup, ranker }.");
  }
  return [{ first, second }, [await open(named[first]!), await open(named[second]!)]];
}

function rowsOf(documents: Judged): DisagreementRow[] {
  return listDisagreements(documents, [documents.predictions[0]!, documents.predictions[1]!]);
}

/**
 * A row for each token that one of two runs or models gets right and the other gets wrong.
 *
 * ```ts
 * const gru = await storedRun({ dataset: "sample", flagger: true });
 * const lookup = await trainSystem("lookup", "sample");
 * const rows = await twoRunRows({ gru, lookup });
 * console.log(table(rows.filter(({ by, effect }) => by === "first" && effect === "mends"), { limit: 5 }));
 * ```
 */
export async function twoRunRows(
  two: Readonly<Record<string, Subject>>,
  options: SubjectOptions = {},
): Promise<DisagreementRow[]> {
  const [, subjects] = await openTwo(two);
  return rowsOf(await live((monitor) => judged(subjects, options, monitor)));
}

function labelsOf(row: DisagreementRow, names: Names): Markup {
  const shown = (label: string): string => label || "∅",
    winner = (row.by === "first") === (row.effect === "mends");
  return joined(
    SIDES.map((side) =>
      html`${names[side]}: <b>${shown(row[side])}</b> ${(side === "first") === winner ? "✓" : "✗"}`
    ),
    " · ",
  );
}

function findDifferences(documents: Judged, names: Names): Findings {
  const { gold, predictions } = documents, rows = rowsOf(documents);
  const { difference, low, high, p } = pairedDifference(gold, [predictions[0]!], [predictions[1]!]);
  const fixed = (value: number): string => formatNumber(value, 4);
  const sides = SIDES.map((side, i) => {
    const { mends, breaks } = countEffects(rows, side);
    return [names[side], fixed(score(gold, predictions[i]!).paper.f1), mends, breaks];
  });
  return {
    summary:
      `On ${documents.about}, ${names.first} less ${names.second} is ${fixed(difference)} in F1 (paper), ` +
      `with a 95% interval from ${fixed(low)} to ${fixed(high)} (p = ${formatNumber(p, 3)}). ` +
      (low > 0 || high < 0 ? "The interval leaves out 0." : "The interval holds 0, so this may be chance."),
    details: grid([["", "F1 (paper)", "only it mends", "only it breaks"], ...sides]),
    entries: rows.map((row) => ({
      row,
      tokens: gold[row.document]!.tokens,
      kind: `${row.by} ${row.effect}`,
      labels: [row.first, row.second],
      verdict: () => html`<b>only ${names[row.by]} ${row.effect}</b>`,
      marked: () =>
        html`<span style="background-color:rgba(${row.effect === "mends" ? "60,150,220" : "230,159,0"},0.25);
          padding:1px 3px"><u>${row.token}</u> <small>${labelsOf(row, names)}</small></span>`,
    })),
  };
}

/**
 * A widget that shows what each of two runs or models mends and breaks that the other doesn't, with their paired
 * difference and its interval.
 *
 * ```ts
 * const gru = await storedRun({ dataset: "sample", flagger: true });
 * const lookup = await trainSystem("lookup", "sample");
 * console.log(await exploreTwoRuns({ gru, lookup }));
 * ```
 */
export async function exploreTwoRuns(
  two: Readonly<Record<string, Subject>>,
  options: SubjectOptions = {},
): Promise<Output> {
  const [names, subjects] = await openTwo(two);
  const stored = SIDES.flatMap((side, i) => {
    const run = subjects[i], scores = isRun(run) && run.scores[options.stage ?? "model"];
    return scores ? `${names[side]} scores ${formatNumber(scores.paper.f1, 4)} in F1 (paper).` : [];
  });
  return await listWidget(subjects, options, {
    kind: "two-runs",
    title: `${names.first} against ${names.second}`,
    kinds: EFFECTS.flatMap((effect) =>
      SIDES.map((side) => [`${side} ${effect}`, `only ${names[side]} ${effect}`] as const)
    ),
    preview: stored.join(" "),
    find: (documents) => findDifferences(documents, names),
  });
}
