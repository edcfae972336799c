/** Files of raw text from many fields, with the right forms of some rows. The default model learns its weights there. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { LexnormError } from "../lib/base/errors.ts";
import { projectPath } from "../lib/base/paths.ts";
import { loadDataset } from "../lib/data/dataset.ts";
import type { LabelledDocument } from "../lib/data/document.ts";
import { readLabelled } from "../lib/data/formats/mod.ts";
import { errorsRemoved } from "../lib/evaluation/raw_text.ts";
import type { Cleaner } from "../lib/normalise/cleaner.ts";
import { applyEdits } from "../lib/normalise/text_edit.ts";
import { detokenise } from "./running_text.ts";

/** One file, as a user would bring it. */
export interface Field {
  name: string;
  /** Nothing is learned or chosen on a field whose `use` is `test`. */
  use: "development" | "test";
  isInvented: boolean;
  /** Whether it is real text that was labelled for this measure, with every slip mended. It then counts for more. */
  isThorough?: boolean;
  /** Every row of the file. */
  texts: string[];
  /** The right forms that there are, by their row's place in `texts`. */
  right: Map<number, string>;
}

const linesOf = (path: string): string[] => Deno.readTextFileSync(path).replace(/\r?\n$/, "").split(/\r?\n/);

function mirrorPath(...parts: string[]): string {
  const path = join(Deno.env.get("LEXNORM_MIRROR") ?? "", ...parts);
  if (existsSync(path)) return path;
  throw new LexnormError(`Set LEXNORM_MIRROR to a folder that holds ${join(...parts)}.`);
}

function ofPairs(name: string, pairs: readonly [text: string, right: string][], isInvented = false): Field {
  const right = new Map(pairs.map(([, form], row) => [row, form]));
  return { name, use: "development", isInvented, texts: pairs.map(([text]) => text), right };
}

/** The rows that are written with `{as written|right form}`. */
export function inventedFields(): Field[] {
  const folder = projectPath("data/default_model/invented"), marked = /\{([^|{}]*)\|([^{}]*)\}/g;
  return (existsSync(folder) ? readdirSync(folder) : []).sort().map((file) => {
    const lines = linesOf(join(folder, file));
    const pairs = lines.map((
      line,
    ): [string, string] => [line.replace(marked, "$1"), line.replace(marked, "$2")]);
    return ofPairs(file.replace(".txt", ""), pairs, true);
  });
}

/** Our labels are stored as edits, since the text is not ours to copy. */
function labelledByUs(name: string): Field {
  const texts = linesOf(mirrorPath("field_text", `${name}.txt`));
  const right = linesOf(projectPath("data/default_model/labels", `${name}.tsv`)).map((line) => {
    const [number, ...cells] = line.split("\t"), row = Number(number) - 1;
    const edits = cells.map((cell) => {
      const [, start, end, to] = /^(\d+):(\d+):(.*)$/.exec(cell)!;
      return { start: Number(start), end: Number(end), to: to! };
    });
    return [row, applyEdits(texts[row]!, edits)] as const;
  });
  return { name, use: "development", isInvented: false, isThorough: true, texts, right: new Map(right) };
}

function testRows({ name, texts }: Field): Field {
  const rows: { text: string; clean: string }[] = linesOf(mirrorPath("field_text", `${name}.jsonl`))
    .map((line) => JSON.parse(line));
  const right = new Map(rows.map(({ text, clean }) => [texts.indexOf(text), clean]));
  return { name, use: "test", isInvented: false, texts, right };
}

/** A token that the labels hide behind a mask, such as `<id>`, counts as right. */
function asText({ tokens, labels }: LabelledDocument): [string, string] {
  const words = labels.flatMap((label, i) =>
    /<\w+>/.test(label)
      ? /^<\w+>$/.test(label) || !/^[a-z]*\d[\d.,]*[a-z]*$/i.test(tokens[i]!)
        ? tokens[i]!
        : label.replace(/<\w+>/, /\d[\d.,]*/.exec(tokens[i]!)![0])
      : label || []
  );
  return [detokenise(tokens).text, detokenise(words).text];
}

/** Every field. It needs `LEXNORM_MIRROR`. */
export async function loadFields(): Promise<Field[]> {
  const real = ["air_incidents", "injuries", "rail"].map(labelledByUs);
  const orders = await Promise.all(["a", "b", "c"].map(async (company) => {
    const documents = await readLabelled(mirrorPath("maintnorm", `company_${company}`, "train.norm"));
    return ofPairs(`work_orders_${company}`, documents.map(asText));
  }));
  const reports = ofPairs("mine_reports", (await loadDataset("us-accidents-1k")).train.map(asText));
  const sample = ofPairs("sample", (await loadDataset("sample")).train.map(asText), true);
  return [...real, ...orders, reports, sample, ...inventedFields(), ...real.slice(1).map(testRows)];
}

/** One line on how well a cleaner does on a field's labelled rows, after learning from its file and with no file. */
export async function reportOn({ name, texts, right }: Field, cleaner: Cleaner): Promise<string> {
  const raw = [...right.keys()].map((row) => texts[row]!),
    forms = [...right.values()],
    figures: string[] = [];
  let errors = 0;
  for (const [label, each] of [["learned", await cleaner.learn(texts)], ["alone", cleaner]] as const) {
    const cleaned = await each.clean(raw);
    const { before, removed, worse } = errorsRemoved(
      cleaned.map(({ text }, i) => ({ raw: raw[i]!, cleaned: text, right: forms[i]! })),
    );
    errors = before;
    figures.push(`${label}: ${removed.toFixed(3)} removed, ${(100 * worse / raw.length).toFixed(1)}% worse`);
  }
  return `${name.padEnd(20)} ${figures.join("; ")}; ${errors} errors in ${raw.length} rows`;
}
