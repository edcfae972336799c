/** `deno task notebooks [NAME...]`: runs notebooks as a fresh reader would, and saves them with their outputs. */
import { basename } from "node:path";
import { LexnormError } from "../lib/base/errors.ts";
import { writeAtomically } from "../lib/base/files.ts";
import { runTask } from "./jupyter.ts";
import {
  type CellOutput,
  executeNotebook,
  formattedNotebook,
  machinePathIn,
  type Notebook,
  notebookPaths,
  setUpForExecution,
  withoutKernel,
} from "./notebook_files.ts";

/** The same for every notebook, whichever version of Deno ran it. `deno fmt` needs `language_info`. */
const METADATA = {
  kernelspec: { display_name: "Deno", language: "typescript", name: "deno" },
  language_info: {
    codemirror_mode: "typescript",
    file_extension: ".ts",
    mimetype: "text/x.typescript",
    name: "typescript",
    pygments_lexer: "typescript",
  },
};

/** What a progress bar leaves when its work is done. */
function isBlank({ data }: CellOutput): boolean {
  return data !== undefined && Object.values(data).flat().every((part) => part === "");
}

function still(output: CellOutput): CellOutput {
  const html = output.data?.["text/html"];
  if (!html) return output;
  const lines = withoutKernel([html].flat().join("")).split(/(?<=\n)/);
  return { ...output, data: { ...output.data, "text/html": lines } };
}

function tidied(notebook: Notebook): Notebook {
  const cells = notebook.cells.map((cell) => ({
    ...cell,
    metadata: { ...cell.metadata, execution: undefined, trusted: undefined },
    outputs: cell.outputs?.filter((output) => !isBlank(output)).map(still),
  }));
  return { ...notebook, cells, metadata: METADATA };
}

await runTask(async () => {
  const paths = notebookPaths(Deno.args), jupyter = await setUpForExecution();
  for (const path of paths) {
    console.error(`Running ${basename(path)}`);
    const notebook = tidied(await executeNotebook(jupyter, path)), found = machinePathIn(notebook);
    if (found) throw new LexnormError(`${basename(path)} was not saved: an output shows the path ${found}`);
    await writeAtomically(path, formattedNotebook(`${JSON.stringify(notebook, null, 1)}\n`));
  }
});
