/** A sheet of raw and corrected texts, as a dataset. */
import { InputError } from "../../../base/errors.ts";
import type { Monitor } from "../../../base/monitor.ts";
import type { Correction } from "../../../files/corrections.ts";
import type { LabelledDocument } from "../../document.ts";
import { alignTexts, MAX_TEXT_LENGTH } from "./labels.ts";

const MOST_LISTED = 10;

/** The documents of a sheet's corrected rows. The monitor, or else the console, is told of any that were left out. */
export async function documentsOfSheet(
  name: string,
  rows: readonly Correction[],
  monitor?: Monitor,
): Promise<LabelledDocument[]> {
  const { documents, skipped } = alignTexts(rows), all = documents.length + skipped.length;
  if (skipped.length > documents.length) {
    throw new InputError(
      name,
      `in ${skipped.length} of ${all} rows the corrected text has little in common with the raw one; ` +
        "are these the right columns, and has one been sorted or moved without the other?",
    );
  }
  if (skipped.length > 0) {
    const listed = skipped.slice(0, MOST_LISTED).join(", ") +
      (skipped.length > MOST_LISTED ? " and more" : "");
    const message = `${name}: left out ${skipped.length} of ${all} corrected rows, as rewritten or over ` +
      `${MAX_TEXT_LENGTH} characters: ${listed}.`;
    await (monitor ? monitor.notice?.(message) : console.warn(message));
  }
  return documents;
}
