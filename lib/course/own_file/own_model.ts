/** The reader's final model, which learns from every correction. */
import { join } from "node:path";
import { trainCleaner } from "../../annotate/corrections.ts";
import { withTemporary } from "../../base/files.ts";
import { alignTexts } from "../../data/formats/corrections/labels.ts";
import { live } from "../../display/live.ts";
import type { Output } from "../../display/output.ts";
import { saveButton } from "../../display/widget/inputs.ts";
import { html } from "../../display/widget/markup.ts";
import { widget } from "../../display/widget/widget.ts";
import type { Model } from "../../models/model.ts";
import { notebookPreset } from "../course.ts";
import { shownPath, writeResult } from "./folder.ts";
import { counted, remark } from "./pieces.ts";
import type { Reports } from "./reports.ts";
import { LEAST, type TrialOptions } from "./trial.ts";

/** What `trainOnCorrections` made. */
export interface OwnModel {
  /** Undefined while no row has been corrected. */
  model?: Model;
  /** A widget that says what the model learned from, and downloads its file. */
  download: Output;
}

async function bytesOf(model: Model, folder: string): Promise<Uint8Array> {
  const path = join(folder, `${crypto.randomUUID()}.partial`);
  return await withTemporary(path, async () => {
    await model.save(path);
    return await Deno.readFile(path);
  });
}

/**
 * Trains on every corrected row, with the whole file as the corpus, and saves the model in the file's folder.
 *
 * ```ts
 * const { model } = await trainOnCorrections(await openReports({ path: "reports.csv" }));
 * console.assert(model === undefined);
 * ```
 */
export async function trainOnCorrections(reports: Reports, options: TrialOptions = {}): Promise<OwnModel> {
  const rows = await reports.corrections(), { documents } = alignTexts(rows);
  if (documents.length === 0) {
    return { download: remark("No row is corrected word by word yet, so there is no model to train.") };
  }
  const { preset = notebookPreset() } = options;
  const model = await live((monitor) =>
    trainCleaner(rows, { ...options, preset, corpus: reports.texts, monitor })
  );
  const file = { name: `own-${preset}.model`, bytes: await bytesOf(model, reports.folder) };
  const kept = await writeResult(reports.folder, file, reports.checksum);
  const [taught, corpus] = [
    counted(documents.length, "corrected row"),
    counted(reports.texts.length, "text"),
  ];
  const caution = documents.length < LEAST.rows ? " That is too few rows to rely on." : "";
  const text = `It has learned from ${taught}, with ${corpus} as its corpus.${caution} ` +
    "It holds their words, so share it only as you would them.";
  const still = html`
    <p>${saveButton("Model", "model")}</p>
    <p>${text}</p>
  `;
  const download = widget({
    title: "Download your model",
    controls: [],
    still: () => still,
    draw: () =>
      html`${still}<p><small>It is saved as ${shownPath(join(reports.folder, file.name))} too.
        ${kept && `The one that was there is kept as ${shownPath(kept)}.`}</small></p>`,
    file: () => Promise.resolve(file),
  }, { kind: "download-model", text });
  return { model, download };
}
