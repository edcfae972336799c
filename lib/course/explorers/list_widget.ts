/** A widget over labelled documents: it downloads them only if asked, and saves no sentence but the sample's. */
import type { Monitor } from "../../base/monitor.ts";
import { type Category, PUBLISHED_CATEGORIES } from "../../data/categories.ts";
import { isDatasetAtHand, loadDataset } from "../../data/dataset.ts";
import type { Document } from "../../data/document.ts";
import { live } from "../../display/live.ts";
import type { Output } from "../../display/output.ts";
import { asPlain } from "../../display/text.ts";
import { html, type Markup } from "../../display/widget/markup.ts";
import { Offer } from "../../display/widget/offer.ts";
import type { Control, Values } from "../../display/widget/view.ts";
import { widget } from "../../display/widget/widget.ts";
import { datasetFor, type Judged, judged, type Opened, type SubjectOptions } from "./subject.ts";
import { drawList, type Entry, listControls } from "./token_list.ts";

/** What an explorer has found. */
export interface Findings {
  /** In a sentence. */
  summary: string;
  /** Shown under that. */
  details?: Markup;
  entries: readonly Entry[];
}

export interface ListDesign {
  kind: string;
  title: string;
  kinds: NonNullable<Control["options"]>;
  /** What can be said with no documents. */
  preview: string;
  find(judged: Judged): Findings;
}

async function areOfSample(documents: readonly Document[]): Promise<boolean> {
  const { train, test } = await loadDataset("sample"),
    textOf = ({ tokens }: Document): string => tokens.join(" ");
  const ours = new Set([...train, ...test].map(textOf));
  return documents.every((document) => ours.has(textOf(document)));
}

export async function listWidget(
  subjects: readonly Opened[],
  options: SubjectOptions,
  { kind, title, kinds, preview, find }: ListDesign,
): Promise<Output> {
  let findings: Findings | undefined, maySave = false;
  const load = async (monitor: Monitor): Promise<void> => {
    const documents = await judged(subjects, options, monitor);
    maySave = await areOfSample(documents.gold);
    findings = find(documents);
  };
  const dataset = datasetFor(subjects, options), offer = new Offer(`Download ${dataset}`, load);
  if (typeof dataset !== "string" || isDatasetAtHand(dataset)) await live(load);

  const draw = (values: Values, sentences: boolean): Markup =>
    findings
      ? html`<p>${findings.summary}</p>${findings.details}${drawList(findings.entries, values, sentences)}`
      : html`<p>${preview} The sentences are in the dataset, which is not on this machine.</p>${
        offer.draw(values)
      }`;
  return widget({
    title,
    controls: listControls(kinds, Object.keys(PUBLISHED_CATEGORIES) as Category[]),
    draw: (values) => draw(values, true),
    still: (values) => draw(values, maySave),
  }, { kind, text: asPlain(`${title}. ${findings?.summary ?? preview}`) });
}
