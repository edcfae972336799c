/** Finds, reads and runs the course's notebooks. */
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, globSync } from "node:fs";
import { basename, join } from "node:path";
import { LexnormError, quote } from "../lib/base/errors.ts";
import { projectPath } from "../lib/base/paths.ts";
import { type Jupyter, setUpJupyter, setUpTraining } from "./jupyter.ts";

export interface CellOutput {
  output_type: string;
  /** Text is stored whole or as a list of lines. */
  data?: Record<string, unknown>;
  text?: string | string[];
}

export interface Cell {
  cell_type: "code" | "markdown" | "raw";
  source: string | string[];
  metadata: object;
  execution_count?: number | null;
  outputs?: CellOutput[];
}

export interface Notebook {
  cells: Cell[];
  metadata: object;
}

/** The course's lessons. Any other notebook in their folder is the reader's, and is neither tested nor exported. */
const LESSONS = [
  "00_introduction",
  "01_data_and_metrics",
  "02_bi_gru",
  "02b_how_it_learns",
  "03_random_embeddings",
  "04_cooccurrence",
  "05_word2vec_and_fasttext",
  "06_elmo_and_bert",
  "07_self_and_errors",
  "08_words_against_characters",
  "09_shared_task",
  "10_does_the_paper_hold",
  "11_ranker",
  "12_your_own_reports",
  "13_extend_the_paper",
];

/** The path of every notebook of the course, solutions included; or of any notebook whose name starts as given. */
export function notebookPaths(names: readonly string[] = []): string[] {
  const all = ["notebooks", "notebooks/solutions"].flatMap((folder) =>
    globSync("*.ipynb", { cwd: projectPath(folder) }).sort().map((name) => projectPath(folder, name))
  );
  const course = all.filter((path) => LESSONS.includes(basename(path, ".ipynb")));
  if (names.length === 0) return course;
  return [
    ...new Set(names.flatMap((name) => {
      const matches = (path: string): boolean =>
        name.includes("/") ? path.startsWith(projectPath(name)) : basename(path).startsWith(name);
      // "02" means the lesson, and not the reader's copy of it too.
      const found = (course.some(matches) ? course : all).filter(matches);
      if (found.length > 0) return found;
      const known = [...new Set(all.map((path) => basename(path, ".ipynb")))].join(", ");
      throw new LexnormError(`No notebook's name starts with ${quote(name)}. There are: ${known}.`);
    })),
  ];
}

export async function readNotebook(path: string): Promise<Notebook> {
  return JSON.parse(await Deno.readTextFile(path));
}

/**
 * A notebook's JSON with its cells formatted. `deno.json` keeps notebooks from `deno fmt`, whose `--check` refuses
 * even a formatted one (any cell with no final line end) unless its cache happens to know the file.
 */
export function formattedNotebook(json: string): string {
  return execFileSync(Deno.execPath(), ["fmt", "--ext", "ipynb", "-"], {
    input: json,
    cwd: projectPath(),
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

/**
 * Runs `work` with the environment of a reader who has just cloned the project: the `quick` preset, an empty cache,
 * no dataset, the published runs alone, and no network. Work that tries to download anything fails, even if it
 * catches the error. So a saved output can hold no dataset's text, and nothing is written into the checkout.
 */
export async function asFreshReader<T>(work: (env: Record<string, string>) => Promise<T>): Promise<T> {
  const folder = await Deno.makeTempDir({ prefix: "lexnorm-notebook-" });
  const proxy = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const requests: string[] = [];
  const refusing = (async () => {
    for await (const connection of proxy) {
      const start = new Uint8Array(200), length = await connection.read(start).catch(() => 0);
      const request = new TextDecoder().decode(start.subarray(0, length ?? 0)).split("\r")[0]!;
      // Deno looks up installed npm packages in the background, and needs no answer. A missing one fails its import.
      if (!/^CONNECT \S*\bnpm/.test(request)) requests.push(request);
      connection.close();
    }
  })();
  try {
    const isPublished = (path: string): boolean => path !== projectPath("results", "local");
    if (existsSync(projectPath("results"))) {
      cpSync(projectPath("results"), join(folder, "results"), { recursive: true, filter: isPublished });
    }
    const address = `http://127.0.0.1:${proxy.addr.port}`;
    const proxies = { ALL_PROXY: address, HTTP_PROXY: address, HTTPS_PROXY: address, NO_PROXY: "" };
    const result = await work({
      LEXNORM_PRESET: "quick",
      LEXNORM_MIRROR: "",
      DENO_NO_UPDATE_CHECK: "1",
      // The quick networks are too small to gain from more, and other tests want the cores.
      LEXNORM_THREADS: "1",
      LEXNORM_CACHE: join(folder, "cache"),
      LEXNORM_RESULTS: join(folder, "results"),
      ...proxies,
      ...Object.fromEntries(Object.entries(proxies).map(([name, value]) => [name.toLowerCase(), value])),
    });
    if (requests.length > 0) {
      throw new LexnormError(`Run All must work offline, but something asked for: ${requests.join("; ")}`);
    }
    return result;
  } finally {
    proxy.close();
    await refusing;
    await Deno.remove(folder, { recursive: true });
  }
}

/** Does all the set-up that a notebook may need, since it will have no network. */
export async function setUpForExecution(): Promise<Jupyter> {
  const jupyter = await setUpJupyter();
  return await setUpTraining() ? jupyter : { ...jupyter, env: { ...jupyter.env, LEXNORM_BACKEND: "wasm" } };
}

/** Runs every cell in a new Deno kernel, as a fresh reader. The file is left as it is. */
export function executeNotebook(jupyter: Jupyter, path: string): Promise<Notebook> {
  return asFreshReader(async (env) => {
    const { success, stdout, stderr } = await new Deno.Command(jupyter.python, {
      args: [projectPath("tools/execute_notebook.py"), path],
      env: { ...jupyter.env, ...env, NO_COLOR: "1", PYTHONUTF8: "1" },
    }).output();
    const decoder = new TextDecoder();
    if (!success) throw new LexnormError(`${basename(path)} failed.\n${decoder.decode(stderr).trim()}`);
    return JSON.parse(decoder.decode(stdout));
  });
}

/** An output's HTML without what ties a widget to a running kernel: its address there, and the script that calls it. */
export function withoutKernel(html: string): string {
  return html.replace(/<script\b[^]*?<\/script>/g, "").replace(
    /(?<=<lexnorm-widget\s[^<>]*?)data-address='[^']*'/g,
    "",
  );
}

/** Any path of a machine in the notebook's outputs, such as a home or a temporary folder. */
export function machinePathIn({ cells }: Notebook): string | undefined {
  const texts = cells.flatMap(({ outputs = [] }) => outputs).map(({ text, data }) =>
    text ?? data?.["text/plain"]
  );
  const all = texts.flat().join("\n");
  if (all.includes(projectPath())) return projectPath();
  return /(?<![\w/.])\/(?:home|root|tmp|Users|var\/folders)\/\S*/.exec(all)?.[0];
}
