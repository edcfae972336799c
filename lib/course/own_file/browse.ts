/** The widget that shows the reader's texts with their edits marked. */
import { live } from "../../display/live.ts";
import type { Output } from "../../display/output.ts";
import { formatNumber } from "../../display/table.ts";
import { asPlain } from "../../display/text.ts";
import { html, joined, type Markup } from "../../display/widget/markup.ts";
import { button, type Values, type View } from "../../display/widget/view.ts";
import { widget } from "../../display/widget/widget.ts";
import { clipped, counted, markedText, NOT_SAVED } from "./pieces.ts";
import type { Reports } from "./reports.ts";
import { resultsOf, summaryLine } from "./results.ts";

const PAGE = 5;
/** Of a longer text only this many characters are shown. */
const SHOWN = 600;

async function drawPage(reports: Reports, { search = "", page: asked }: Values): Promise<Markup> {
  const wanted = search.trim().toLowerCase();
  const found = wanted ? reports.texts.filter((text) => text.toLowerCase().includes(wanted)) : reports.texts;
  if (found.length === 0) return html`<p>No text has that.</p>`;
  const pages = Math.ceil(found.length / PAGE), page = Math.min(Number(asked) || 1, pages);
  const texts = found.slice((page - 1) * PAGE, page * PAGE),
    cleaned = await (await reports.cleaner()).clean(texts);
  const rows = texts.map((text, i) => {
    const edits = cleaned[i]!.edits.filter(({ end }) => end <= SHOWN);
    return html`<div class="row">${markedText(clipped(text, SHOWN), edits)}</div>`;
  });
  return html`${rows}<p>${button("Previous", "page", Math.max(page - 1, 1), "previous")}
    ${button("Next", "page", Math.min(page + 1, pages), "next")}
    Page ${formatNumber(page, 0)} of ${formatNumber(pages, 0)}${
    wanted && `, for ${counted(found.length, "text")}`
  }</p>`;
}

/**
 * Cleans the whole file with the answers so far, and gives a widget that pages and searches through its edits.
 *
 * ```ts
 * console.log(await browseEdits(await openReports({ path: "reports.csv" })));
 * ```
 */
export async function browseEdits(reports: Reports): Promise<Output> {
  const { summary } = await live((monitor) => resultsOf(reports, monitor));
  const commonest = summary.commonestEdits.slice(0, 6).map(({ from, to, count }) =>
    html`${from} → <b>${to.replace(/^ | $/g, "␣") || "∅"}</b> (${formatNumber(count, 0)})`
  );
  const head = html`<p>${summaryLine(summary)} ${
    commonest.length > 0 && html`The commonest: ${joined(commonest, ", ")}.`
  }</p>`;
  const view: View = {
    title: `Edits to ${reports.name}`,
    controls: [{ name: "search", label: "Texts that have", kind: "text" }],
    draw: async (values) => html`${head}${await drawPage(reports, values)}`,
    still: (values) => reports.isSample ? view.draw(values) : html`${head}${NOT_SAVED}`,
  };
  return widget(view, { kind: "browse-edits", text: asPlain(`${view.title}. ${summaryLine(summary)}`) });
}
