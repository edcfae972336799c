import { loadDataset } from "../../lib/data/dataset.ts";
import { writtenCell } from "../../lib/files/delimited.ts";
import { detokenise } from "../running_text.ts";

/** The project's sample as a person's spreadsheet would hold it, uncorrected. */
export async function sampleCsv(): Promise<string> {
  const { train, test } = await loadDataset("sample");
  const rows = [...test, ...train].map(({ tokens, labels }, i) => {
    // The label tells a sentence's full stop from an abbreviation's.
    const typed = tokens.map((token, t) =>
      t === 0 || labels[t - 1] === "." ? token.replace(/^./, (first) => first.toUpperCase()) : token
    );
    return `${1001 + i},${writtenCell(detokenise(typed).text, ",")}\n`;
  });
  return `number,report\n${rows.join("")}`;
}
