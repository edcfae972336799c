/** Looks at a model's edits among their documents, before each goes to the guards. */
import type { Document } from "../../data/document.ts";
import type { Edit } from "../../systems/edit.ts";
import type { TextModel } from "../cleaner.ts";

export class Screen {
  constructor(readonly model: TextModel) {}

  /** The edits that may go on. */
  passed(_documents: readonly Document[], proposed: Edit[][]): Promise<Edit[][]> {
    return Promise.resolve(proposed);
  }

  /** What to tell the user if the model does not fit the text that it has read. */
  advice(): string | undefined {
    return undefined;
  }
}
