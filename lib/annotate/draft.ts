/** The first half of the paper's Figure 2: from raw reports to documents for a person to correct. */
import { chunks } from "../base/collections.ts";
import { InputError, LexnormError } from "../base/errors.ts";
import { tick } from "../base/monitor.ts";
import { randomStream } from "../base/random.ts";
import type { LabelledDocument } from "../data/document.ts";
import type { Pair } from "../files/lists.ts";
import { readWithProgress } from "../files/progress.ts";
import { type ColumnOptions, columnsOf } from "../files/batch.ts";
import { type CleanedText, LEARNED_CHARACTERS, type TextModel } from "../normalise/cleaner.ts";
import { checkCanLearn } from "../normalise/learning.ts";
import { type CleanerOptions, loadCleaner } from "../normalise/load.ts";
import { labelsAfter } from "../normalise/text_edit.ts";
import { DEFAULT_STYLE } from "../normalise/default_model/knowledge.ts";
import { isEnglish, isOtherSpelling } from "../spelling/english.ts";
import { hasLetter, lettersAndDigits, tagKind } from "../text/token_kinds.ts";
import { styledForms, tokenise, type TokenStyle } from "../text/tokenise.ts";
import { loadRewrites, type Rewrite } from "./rewrites.ts";

export const MAX_DRAFT_DOCUMENTS = 20_000;
/** A longer text is no report to label token by token, and is passed over. */
const MAX_TEXT_LENGTH = 10_000;
/** A model's label is marked for checking below this confidence. */
const SURE = 0.9;

/** Which texts `draftDataset` draws, and how it labels them. */
export interface DraftOptions extends ColumnOptions, CleanerOptions {
  /** How many texts to draw; 500 by default. */
  size?: number;
  /** Decides which texts are drawn; 1 by default. */
  seed?: number;
  /** Pairs of a regular expression for a whole token and its label, or a file of them. */
  patterns?: string | readonly Pair[];
  /** With `false`, the model learns nothing from the file before it labels. */
  learn?: boolean;
}

/** A pre-labelled text. Its labels are in lower case. */
export interface DraftDocument extends LabelledDocument {
  /** Its row in the raw file. */
  readonly row: number;
  /** Its column, where several were read. */
  readonly column?: string;
  /** As it stands in the raw file. */
  readonly text: string;
  /** For each token, why it needs a second look, or the empty string. */
  readonly doubts: readonly string[];
}

/** Pre-labelled texts, for a person to correct. */
export interface Draft {
  /** In the order of the raw file. */
  documents: DraftDocument[];
  /** How many texts were read, and how many of those had a word that is not English. */
  read: number;
  /** How many texts they were drawn from. */
  eligible: number;
}

const NO_MODEL: TextModel = {
  convention: { case: "lower", placeholders: true },
  tokenStyle: DEFAULT_STYLE,
  propose: (documents) => Promise.resolve(documents.map(() => [])),
};

/** Numbers, identifiers and tags are no words, but a measurement such as `8'h` is one. */
function isOddWord(token: string): boolean {
  return hasLetter(token) && !isEnglish(token) && !isOtherSpelling(token) && !tagKind(token) &&
    !/\d/.test(token.replace(/^\d+['"]/, ""));
}

/**
 * Draws distinct texts with a non-English word from a file, and pre-labels them: by the dictionary, failing that by
 * the patterns, and failing those by the model, which may be `"none"`.
 *
 * ```ts
 * const draft = await draftDataset("reports.csv", { column: "narrative", size: 2 });
 * await writeDraft("draft.csv", draft.documents);
 * ```
 */
export async function draftDataset(path: string, options: DraftOptions = {}): Promise<Draft> {
  const { size = 500, monitor = {} } = options;
  if (!Number.isInteger(size) || size < 1 || size > MAX_DRAFT_DOCUMENTS) {
    throw new LexnormError(
      `A draft's size must be a whole number from 1 to ${MAX_DRAFT_DOCUMENTS}, not ${size}.`,
    );
  }
  const patterns = await loadRewrites(options.patterns);
  const { drawn, first, ...counts } = await draw(path, { ...options, size });
  if (drawn.length === 0) {
    throw new InputError(path, "no text has a word that is not English, so there is nothing to label");
  }
  let cleaner = await loadCleaner(options.model === "none" ? { ...options, model: NO_MODEL } : options);
  if (options.learn) checkCanLearn(cleaner);
  if (options.learn !== false) cleaner = await cleaner.learn(first);
  const documents: DraftDocument[] = [];
  for (const batch of chunks(drawn, 100)) {
    const cleaned = await cleaner.clean(batch.map(({ text }) => text));
    documents.push(
      ...batch.map((raw, i) => ({
        ...raw,
        ...label(raw.text, cleaned[i]!, cleaner.model.tokenStyle, patterns),
      })),
    );
    await tick(monitor, { task: "Labelling", done: documents.length, total: drawn.length, unit: "texts" });
  }
  return { documents, ...counts };
}

type RawText = Pick<DraftDocument, "row" | "column" | "text">;

/**
 * Each text's lot comes from the seed and its letters, and the lowest lots win. So a larger draft holds a smaller.
 * `first` has the texts that a cleaner learns from.
 */
async function draw(
  path: string,
  { size, seed = 1, column, sheet, encoding, monitor }: DraftOptions & { size: number },
): Promise<Omit<Draft, "documents"> & { drawn: RawText[]; first: string[] }> {
  let lots = new Map<string, { raw: RawText; place: number; lot: number }>(),
    read = 0,
    eligible = 0,
    characters = 0;
  const first: string[] = [], namesColumn = columnsOf(column).length > 1;
  const keepLowest = (): unknown =>
    lots = new Map([...lots].sort(([, a], [, b]) => a.lot - b.lot).slice(0, size));
  for await (
    const { texts } of readWithProgress(path, { column, sheet, encoding, monitor, task: "Reading" })
  ) {
    for (const { row, column, text } of texts) {
      read++;
      if ((characters += text.length + 1) <= LEARNED_CHARACTERS) first.push(structuredClone(text));
      if (text.length > MAX_TEXT_LENGTH || !tokenise(text).some((token) => isOddWord(token.text))) continue;
      eligible++;
      const key = lettersAndDigits(text);
      if (!lots.has(key)) {
        const raw = { row, ...namesColumn && { column }, text: structuredClone(text) };
        lots.set(key, { raw, place: read, lot: randomStream(seed, "draft", key)() });
      }
      if (lots.size > 2 * size + 1000) keepLowest();
    }
  }
  keepLowest();
  return {
    read,
    eligible,
    first,
    drawn: [...lots.values()].sort((a, b) => a.place - b.place).map(({ raw }) => raw),
  };
}

function label(
  text: string,
  { edits, unknown }: CleanedText,
  style: TokenStyle,
  patterns: readonly Rewrite[],
): Pick<DraftDocument, "tokens" | "labels" | "doubts"> {
  const spans = tokenise(text, style),
    tokens = styledForms(text, spans, style),
    guessed = labelsAfter(text, spans, edits);
  const verdicts = spans.map(({ start, end, text: written }, i): [label: string, doubt: string] => {
    const token = tokens[i]!, edit = edits.find((edit) => edit.start < end && edit.end > start);
    const isMerged = edit && (edit.end > end || edit.start < (spans[i - 1]?.end ?? 0));
    const rule = edit?.source === "dictionary" || isMerged
      ? undefined
      : patterns.find(({ pattern }) => token.match(pattern));
    if (rule) return [token.replace(rule.pattern, rule.replacement), ""];
    if (edit) return [guessed[i]!.replaceAll("’", "'"), edit.confidence < SURE ? "unsure guess" : ""];
    return [token, unknown.includes(written.toLowerCase()) ? "unknown word" : ""];
  });
  return {
    tokens,
    labels: verdicts.map(([text]) => text.toLowerCase()),
    doubts: verdicts.map(([, doubt]) => doubt),
  };
}
