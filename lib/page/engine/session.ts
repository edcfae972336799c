/** The work on one file. All of it is done by the functions that the commands use. */
import { InputError } from "../../base/errors.ts";
import type { Monitor } from "../../base/monitor.ts";
import type { PlacedText, ReadColumnOptions } from "../../files/batch.ts";
import type { Pair } from "../../files/list_formats.ts";
import { sourceOf } from "../../files/source.ts";
import { readTexts } from "../../files/text_column.ts";
import type { Cleaner } from "../../normalise/cleaner.ts";
import { mergeDictionaries } from "../../normalise/dictionary.ts";
import { loadCleaner, normaliseFile } from "../../normalise/in_memory.ts";
import { dictionaryFile, type Term, termsOf } from "../../normalise/terms/mod.ts";
import type { Job, Results, RowQuery, RowWindow } from "../protocol.ts";
import { Rows } from "./rows.ts";

/** A stream that gathers what is written to it, in blobs, which a browser may move to its disk. */
function gathering(): { stream: WritableStream<Uint8Array>; blob(): Blob } {
  const parts: BlobPart[] = [];
  return {
    stream: new WritableStream({ write: (part) => void parts.push(new Blob([part as BlobPart])) }),
    blob: () => new Blob(parts),
  };
}

function readingOf({ columns, sheet, encoding, inColumn }: Job): ReadColumnOptions {
  return { column: columns.length > 0 ? columns : undefined, sheet, encoding, inColumn };
}

/** Reads as cleaning will, so that a file which can't take the new column is refused before anyone reviews it. */
async function textsOf(job: Job, monitor: Monitor): Promise<PlacedText[]> {
  const reading = { ...readingOf(job), suffix: "_normalised", task: "Reading", monitor };
  const batches: (readonly PlacedText[])[] = [];
  for await (const { texts } of readTexts(sourceOf(job.file, job.file.name), reading)) batches.push(texts);
  return batches.flat();
}

export class Session {
  /** With the earlier dictionaries and the answers. */
  #cleaner: Cleaner;

  /** `learned` has read the texts, and has the earlier dictionaries alone. */
  private constructor(
    private readonly job: Job,
    private readonly texts: readonly string[],
    private readonly learned: Cleaner,
    readonly rows: Rows,
  ) {
    this.#cleaner = learned;
  }

  static async open(job: Job, monitor: Monitor): Promise<Session> {
    const placed = await textsOf(job, monitor);
    const texts = placed.map(({ text }) => text), rows = new Rows(placed);
    if (rows.count === 0) {
      throw new InputError(
        job.file.name,
        job.columns.length > 0 ? "the chosen columns hold no text" : "it holds no text",
      );
    }
    const cleaner = await loadCleaner({ dictionary: job.earlier });
    return new Session(job, texts, await cleaner.learn(texts), rows);
  }

  async terms(monitor: Monitor): Promise<Term[]> {
    const terms = await termsOf(this.texts, this.learned, { monitor }), advice = this.learned.advice();
    if (advice) await monitor.notice?.(advice);
    return terms;
  }

  termFor(from: string): Promise<Term> {
    return this.rows.termFor(from, this.learned);
  }

  setAnswers(answers: readonly Pair[]): void {
    this.#cleaner = this.learned.withRules({ dictionary: mergeDictionaries([this.job.earlier, answers]) });
  }

  window(query: RowQuery): Promise<RowWindow> {
    return this.rows.window(query, this.#cleaner);
  }

  dictionary(): File {
    return new File(
      [dictionaryFile(this.#cleaner.rules.dictionary ?? [], "csv") as BlobPart],
      "the dictionary.csv",
    );
  }

  /** Starts afresh from the file and from the dictionary's own bytes, so that the command can give nothing else. */
  async results(monitor: Monitor): Promise<Results> {
    const out = gathering(), edits = gathering();
    const summary = await normaliseFile(this.job.file, {
      ...readingOf(this.job),
      dictionary: this.dictionary(),
      out: out.stream,
      edits: edits.stream,
      monitor,
    });
    return { file: out.blob(), edits: edits.blob(), summary };
  }
}
