/** What the page's screen asks of its worker, and what it is told. */
import type { Progress } from "../base/monitor.ts";
import type { Pair } from "../files/list_formats.ts";
import type { Survey } from "../files/survey.ts";
import type { Summary } from "../normalise/summary.ts";
import type { Term } from "../normalise/terms/term.ts";
import type { Span, TextEdit } from "../normalise/text_edit.ts";

/** A file, and how the user chose to read it. */
export interface Job {
  file: File;
  /** None for plain text. */
  columns: string[];
  sheet?: string;
  encoding?: string;
  /** The cleaned text goes in place of the original. */
  inColumn: boolean;
  /** The pairs of the dictionaries that the user brought. */
  earlier: Pair[];
  /** Once they have been found, so that a reload need not find them again. */
  terms?: Term[];
}

/** Which rows to show. */
export interface RowQuery {
  /** The place among all rows, from 0, at which to begin looking. */
  start: number;
  limit: number;
  /** What a row must hold, as it was typed, in any letter case. */
  search?: string;
  /** The forms of a term that a row must hold one of. */
  holding?: string[];
  /** Whether a row must have an edit. */
  edited?: boolean;
  /** The forms of the term to point out. */
  asked?: string[];
}

/** A cell with its edits. */
export interface ShownCell {
  /** Given where several columns are cleaned. */
  column?: string;
  /** The original, or the beginning of a very long one. */
  text: string;
  isCut: boolean;
  edits: TextEdit[];
  /** Where the term that is being asked about stands. */
  asked: Span[];
}

/** A row, numbered as in the list of edits. */
export interface ShownRow {
  row: number;
  cells: ShownCell[];
}

/** Some rows, and where to look for the next of them, if there may be more. */
export interface RowWindow {
  rows: ShownRow[];
  next?: number;
}

/** The cleaned file and the list of its edits. */
export interface Results {
  file: Blob;
  edits: Blob;
  summary: Summary;
}

/** The worker's side. All but the first three calls are about the job that was opened last. */
export interface Engine {
  survey(file: File, encoding?: string): Promise<Survey>;
  /** The files' pairs after `earlier`, as one dictionary. */
  withDictionaries(earlier: Pair[], files: File[]): Promise<Pair[]>;
  /** Reads a file and learns from it. Gives the number of rows that have text. */
  open(job: Job): Promise<number>;
  terms(): Promise<Term[]>;
  /** A term of the user's own choice, with its count and examples. */
  termFor(from: string): Promise<Term>;
  setAnswers(answers: Pair[]): void;
  rows(query: RowQuery): Promise<RowWindow>;
  /** The earlier dictionaries and the answers, as a CSV file. */
  dictionary(): Blob;
  results(): Promise<Results>;
  /** Lets go of the job. */
  close(): void;
}

/** A message to the worker. */
export interface Call {
  id: number;
  name: keyof Engine;
  given: unknown[];
}

/** A message from the worker, about the call with this id. `isExpected` tells bad input from a fault of ours. */
export type Reply =
  & { id: number }
  & ({ result: unknown } | { problem: string; isExpected: boolean } | { progress: Progress } | {
    notice: string;
  });
