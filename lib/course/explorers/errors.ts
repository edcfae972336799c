/** The explorer of errors: where does a model fail? */
import { countOf } from "../../base/collections.ts";
import { live } from "../../display/live.ts";
import { mark } from "../../display/marks.ts";
import type { Output } from "../../display/output.ts";
import { formatNumber } from "../../display/table.ts";
import { html, Markup } from "../../display/widget/markup.ts";
import type { ErrorCounts } from "../../evaluation/error_counts.ts";
import { ERROR_KINDS, type ErrorRow, listErrors } from "../../evaluation/error_rows.ts";
import { type Findings, listWidget } from "./list_widget.ts";
import { configOf, isRun, type Judged, judged, open, type Subject, type SubjectOptions } from "./subject.ts";

/**
 * A row for each token that a run or a model gets wrong, as the scorer counts them. It downloads the dataset if need be.
 *
 * ```ts
 * const rows = await errorRows(await storedRun({ dataset: "sample", flagger: true }));
 * console.log(table(rows.filter(({ kind, seen }) => kind === "missed" && seen), { limit: 5 }));
 * ```
 */
export async function errorRows(subject: Subject, options: SubjectOptions = {}): Promise<ErrorRow[]> {
  const opened = await open(subject), documents = await live((monitor) => judged([opened], options, monitor));
  return listErrors(documents, documents.predictions[0]!);
}

function findErrors(documents: Judged): Findings {
  const rows = listErrors(documents, documents.predictions[0]!),
    counts = countOf(rows.map(({ kind }) => kind));
  const kinds = ERROR_KINDS.map((kind) => `${formatNumber(counts.get(kind) ?? 0, 0)} ${kind}`).join(", ");
  return {
    summary: `${formatNumber(rows.length, 0)} errors on ${documents.about}: ${kinds}. ` +
      `A difference of case alone is ${documents.case === "lower" ? "no" : "an"} error.`,
    entries: rows.map((row) => ({
      row,
      tokens: documents.gold[row.document]!.tokens,
      kind: row.kind,
      labels: [row.predicted],
      verdict: () => html`<b>${row.kind}</b>`,
      marked: () => new Markup(mark(row.token, row.predicted, row.right, documents.case)[1]),
    })),
  };
}

/**
 * A widget that shows the mistakes of a run or a model in their sentences, to search, sort and filter.
 *
 * ```ts
 * const run = await storedRun({ dataset: "sample", flagger: true });
 * console.log(await exploreErrors(run, { stage: "dictionary" }));
 * ```
 */
export async function exploreErrors(subject: Subject, options: SubjectOptions = {}): Promise<Output> {
  const opened = await open(subject), config = configOf(opened), { stage = "model" } = options;
  const name = [config?.system, config?.embedding, stage !== "model" && `with ${stage}`].filter(Boolean).join(
    ", ",
  );
  const stored = isRun(opened) && stage === "model" && (opened.artefacts.errors as ErrorCounts | undefined);
  return await listWidget([opened], options, {
    kind: "errors",
    title: name ? `Errors of ${name}` : "Errors",
    kinds: ERROR_KINDS.map((kind) => [kind, kind]),
    preview: stored ? `The run's record counts ${formatNumber(stored.all, 0)} errors.` : "",
    find: findErrors,
  });
}
