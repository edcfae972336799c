/** The widget that hands the reader the cleaned file, the dictionary and the list of edits. */
import { join } from "node:path";
import { oneOf } from "../../base/errors.ts";
import type { Monitor } from "../../base/monitor.ts";
import { stoppable } from "../../display/kernel.ts";
import { live } from "../../display/live.ts";
import type { Output } from "../../display/output.ts";
import { asPlain } from "../../display/text.ts";
import { saveButton } from "../../display/widget/inputs.ts";
import { html, joined, type Markup } from "../../display/widget/markup.ts";
import type { NamedBytes, View } from "../../display/widget/view.ts";
import { widget } from "../../display/widget/widget.ts";
import type { TextModel } from "../../normalise/cleaner.ts";
import { shownPath, writeResult } from "./folder.ts";
import type { Reports } from "./reports.ts";
import { type Results, resultsOf, summaryLine } from "./results.ts";

const LABELS = { cleaned: "Cleaned file", dictionary: "Dictionary", edits: "List of edits" } as const;

export class Downloads implements View {
  readonly title: string;
  readonly controls = [];
  summary = "";
  readonly #folder: string;
  readonly #kept: string[] = [];

  constructor(private readonly reports: Reports, private readonly model?: TextModel) {
    this.#folder = join(reports.folder, "cleaned");
    this.title = `Download ${reports.name}, cleaned${model ? " by your model" : ""}`;
  }

  /** Cleans with the answers so far, and writes the results into the file's folder. */
  async save(monitor: Monitor): Promise<Results> {
    const results = await resultsOf(this.reports, monitor, this.model);
    for (const file of Object.values(results.files)) {
      const kept = await writeResult(this.#folder, file, this.reports.checksum);
      if (kept) this.#kept.push(kept);
    }
    this.summary = summaryLine(results.summary);
    return results;
  }

  async file(name: string): Promise<NamedBytes> {
    const kind = oneOf("result", name, Object.keys(LABELS) as (keyof typeof LABELS)[]);
    return (await stoppable((signal) => this.save({ signal }))).files[kind];
  }

  still(): Markup {
    const buttons = Object.entries(LABELS).map(([name, label]) => saveButton(label, name));
    return html`
      <p>${joined(buttons)}</p>
      <p>${this.summary} A button takes in any answer given since.</p>
    `;
  }

  draw(): Markup {
    const kept = this.#kept.map((path) =>
      html`<p>The file that was there is kept as ${shownPath(path)}.</p>`
    );
    return html`${this.still()}${kept}<p><small>All three are in ${shownPath(this.#folder)} too.</small></p>`;
  }
}

/**
 * Writes the cleaned file, the dictionary and the list of edits into the file's folder, and gives a widget that
 * downloads them. A result that the reader has changed there is kept under another name.
 *
 * ```ts
 * console.log(await downloadResults(await openReports({ path: "reports.csv" })));
 * ```
 */
export async function downloadResults(
  reports: Reports,
  { model }: { model?: TextModel } = {},
): Promise<Output> {
  const view = new Downloads(reports, model);
  await live((monitor) => view.save(monitor));
  return widget(view, { kind: "download-results", text: asPlain(`${view.title}. ${view.summary}`) });
}
