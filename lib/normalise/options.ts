/** What the functions that clean can be told, in both packages. */
import type { Monitor } from "../base/monitor.ts";
import type { ColumnOptions } from "../files/batch.ts";
import type { Pair } from "../files/list_formats.ts";
import type { FileContent } from "../files/source.ts";
import type { TextModel } from "./cleaner.ts";

/** Replacements, or a file of them. */
export type DictionarySource = string | FileContent | readonly Pair[];

/** A model and the user's rules. A file is given by its path or, as it must be in a browser, by its content. */
export interface CleaningOptions {
  /**
   * A trained model, or the file of a saved one. The package `lexnorm` also takes the name of a dataset, on which
   * the ranker is trained once and cached. The default is made for accident reports, and needs no download.
   */
  model?: string | FileContent | TextModel;
  /**
   * Replacements that win over the model, or a file of them. They are found in any case, and may span words. Of a list
   * of several dictionaries, the later wins.
   */
  dictionary?: DictionarySource | readonly DictionarySource[];
  /** Case-sensitive terms that nothing changes, or a file with one on each line. A list may hold files' contents too. */
  protect?: string | FileContent | readonly (string | FileContent)[];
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
  /** Where the cleaned file goes, in the input's format. For several files it is a folder. */
  out: Destination;
  /** Where the list of changes goes, as JSON Lines. Of several files or columns, each change names its own. */
  edits?: Destination;
  /** The cleaned text goes in place of the original, in the output, and no column is added. */
  inColumn?: boolean;
  /**
   * Whether the model learns from the texts before it cleans them. By default it learns from files, and not from a
   * stream of unknown size. With `false`, each row's result is independent of the others.
   */
  learn?: boolean;
}

/** The dictionaries that the option `dictionary` gives, in order. */
export function dictionariesOf(option: CleaningOptions["dictionary"]): readonly DictionarySource[] {
  if (option === undefined || option === null) return [];
  const isPair = (item: unknown): boolean =>
    Array.isArray(item) && item.length > 0 && !Array.isArray(item[0]);
  return Array.isArray(option) && !option.some(isPair) ? option : [option as DictionarySource];
}
