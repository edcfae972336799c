/** What the functions that clean can be told, in both packages. */
import type { Monitor } from "../base/monitor.ts";
import type { ColumnOptions } from "../files/batch.ts";
import type { Pair } from "../files/list_formats.ts";
import type { FileContent } from "../files/source.ts";
import type { TextModel } from "./cleaner.ts";

/** A model and the user's rules. A file is given by its path or, as it must be in a browser, by its content. */
export interface CleaningOptions {
  /**
   * A trained model, or the file of a saved one. The package `lexnorm` also takes the name of a dataset, on which
   * the ranker is trained once and cached. The default is made for accident reports, and needs no download.
   */
  model?: string | FileContent | TextModel;
  /** Replacements that win over the model, or a CSV file of them. They are found in any case, and may span words. */
  dictionary?: string | FileContent | readonly Pair[];
  /** Case-sensitive terms that nothing changes, or a file with one on each line. */
  protect?: string | FileContent | readonly string[];
  /** The model's edits that are less sure than this are held back. */
  minConfidence?: number;
  /** No edit changes capitals alone, and even a cased model's replacements follow the text's capitals. */
  keepCase?: boolean;
  /** Is told how long work goes, and may stop it. */
  monitor?: Monitor;
}

/** A file's path, or a stream such as standard output, which is left open. A browser has only streams. */
export type Destination = string | WritableStream<Uint8Array>;

/** How to clean a file, where its texts are, and where the results go. */
export interface FileCleaningOptions extends CleaningOptions, ColumnOptions {
  /** Where the cleaned file goes, in the input's format. */
  out: Destination;
  /** Where the list of changes goes, as JSON Lines. */
  edits?: Destination;
}
