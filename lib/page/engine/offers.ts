import { type Survey, surveyFile } from "../../files/survey.ts";

/** A text file is looked at this far for tabs. */
const START_BYTES = 4096;

/** What a file offers to clean. Excel names a table with tabs `.txt`, so such a text file offers its columns too. */
export async function offersOf(file: File, encoding?: string): Promise<Survey> {
  const survey = await surveyFile(file, { encoding });
  if (survey.format !== "text") return survey;
  const start = new TextDecoder(encoding).decode(await file.slice(0, START_BYTES).arrayBuffer());
  const lines = start.match(/.+/g) ?? [];
  if (lines.filter((line) => /\S\t/.test(line)).length <= lines.length / 2) return survey;
  return { ...survey, sheets: (await surveyFile(new File([file], `${file.name}.tsv`), { encoding })).sheets };
}
