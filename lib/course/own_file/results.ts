/** Cleaning the reader's whole file, as the command does. */
import { extname } from "node:path";
import { joinBytes } from "../../base/bytes.ts";
import { fingerprint } from "../../base/hash.ts";
import type { Monitor } from "../../base/monitor.ts";
import { formatNumber } from "../../display/table.ts";
import type { NamedBytes } from "../../display/widget/view.ts";
import type { TextModel } from "../../normalise/cleaner.ts";
import { normaliseFile } from "../../normalise/load.ts";
import type { Summary } from "../../normalise/summary.ts";
import { dictionaryFile } from "../../normalise/terms/mod.ts";
import { counted } from "./pieces.ts";
import type { Reports } from "./reports.ts";

export interface Results {
  summary: Summary;
  files: Record<"cleaned" | "dictionary" | "edits", NamedBytes>;
}

/** The last results for each file, and the model and dictionary that they were made with. */
const made = new WeakMap<Reports, { model?: TextModel; key: string; results: Results }>();

function collector(pieces: Uint8Array[]): WritableStream<Uint8Array> {
  return new WritableStream({ write: (piece) => void pieces.push(piece) });
}

/** The results with the answers so far. They are made again only when an answer or the model has changed. */
export async function resultsOf(reports: Reports, monitor: Monitor, model?: TextModel): Promise<Results> {
  const dictionary = await reports.dictionary(), key = fingerprint(dictionary), last = made.get(reports);
  if (last?.key === key && last.model === model) return last.results;
  const { path, ...place } = reports.choice, cleaned: Uint8Array[] = [], edits: Uint8Array[] = [];
  const summary = await normaliseFile(path, {
    ...place,
    // The default model has learned from this file already.
    model: model ?? reports.learned.model,
    learn: false,
    dictionary,
    out: collector(cleaned),
    edits: collector(edits),
    monitor,
  });
  const ending = extname(reports.name), stem = reports.name.slice(0, reports.name.length - ending.length);
  const whose = model ? "-own-model" : "";
  const files = {
    cleaned: { name: `${stem}-clean${whose}${ending}`, bytes: joinBytes(cleaned) },
    dictionary: { name: `${stem}-dictionary.csv`, bytes: dictionaryFile(dictionary, "csv") },
    edits: { name: `${stem}-edits${whose}.jsonl`, bytes: joinBytes(edits) },
  };
  made.set(reports, { model, key, results: { summary, files } });
  return { summary, files };
}

/** What cleaning did, in a sentence or two. */
export function summaryLine({ edits, changedTexts, texts, advice }: Summary): string {
  return `${counted(edits, "edit")}, in ${formatNumber(changedTexts, 0)} of ${counted(texts, "text")}. ${
    advice ?? ""
  }`.trim();
}
