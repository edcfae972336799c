/** `deno task bundle`: one folder that trains on a machine with no network and nothing installed. */
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { LexnormError } from "../lib/base/errors.ts";
import { produceAtomically } from "../lib/base/files.ts";
import { projectPath } from "../lib/base/paths.ts";
import { list } from "../lib/cli/options.ts";
import { terminalMonitor } from "../lib/cli/terminal.ts";
import { CATALOGUE, type DatasetName, datasetName } from "../lib/data/catalogue.ts";
import { fetchSource } from "../lib/data/download.ts";
import { NARRATIVES_FILE } from "../lib/data/narratives.ts";
import { type SourceFile, sourceOf, sourcesUnder } from "../lib/data/sources.ts";
import { runTool } from "../lib/engine/install.ts";
import { THREE_DATASETS } from "../lib/experiments/table.ts";
import { copyPackages } from "./bundle_packages.ts";
import { runTask } from "./jupyter.ts";

/** What is copied from the checkout as it is. With the stored runs, `reproduce` skips what is done. */
const COPIED = ["lib", "data", "results/runs", "results/tables", "docs/gpu.md", "LICENSE"];
/** What a bundle gains by being used, and must not lose by being made again. */
const WORK = ["results/local", ".cache/checkpoints"];

/** Says what a bundle holds, and marks the folder as one. */
const CONTENTS = "bundle.json";

const LAUNCHER = `#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
export LEXNORM_MIRROR="$here/mirror" DENO_DIR="\${LEXNORM_CACHE:-$here/.cache}/deno" DENO_NO_UPDATE_CHECK=1
exec "$here/deno" run -A "$here/lib/cli/main.ts" "$@"
`;

/** A dataset's labelled files, and all that a system may fetch to train on them. */
function filesOf(name: DatasetName): SourceFile[] {
  const { files = {}, resources } = CATALOGUE[name];
  return [
    ...Object.values<SourceFile>(files),
    ...Object.values(resources).flat(),
    ...resources.words ? sourcesUnder("lexicons") : [],
    ...resources.corpus?.includes(NARRATIVES_FILE) ? ["us_accidents/test.txt" as const] : [],
  ];
}

const isFilled = (folder: string): boolean => existsSync(folder) && readdirSync(folder).length > 0;

/** Only an empty folder, or a bundle that holds no work, is replaced. */
function checkReplaceable(out: string): void {
  if (!existsSync(out)) return;
  const isFolder = Deno.statSync(out).isDirectory;
  if (isFolder && !isFilled(out)) return;
  if (!isFolder || !existsSync(join(out, CONTENTS))) {
    throw new LexnormError(`${out} exists and is not a bundle. Choose another --out.`);
  }
  const own: string[] = JSON.parse(Deno.readTextFileSync(join(out, CONTENTS))).entries;
  const added = readdirSync(out).filter((name) => ![...own, CONTENTS, ".cache", "results"].includes(name));
  const [work] = [...WORK.filter((path) => isFilled(join(out, path))), ...added];
  if (work) throw new LexnormError(`${out} holds your ${work}. Move that away, or choose another --out.`);
}

async function fill(folder: string, datasets: DatasetName[]): Promise<void> {
  const monitor = terminalMonitor(),
    write = (name: string, text: string, mode?: number): Promise<void> =>
      Deno.writeTextFile(join(folder, name), `${text.trim()}\n`, { mode });
  await Deno.mkdir(folder);
  for (const file of new Set(datasets.flatMap(filesOf))) {
    const copy = join(folder, "mirror", file);
    cpSync(await fetchSource(sourceOf(file), { monitor }), copy, { dereference: true });
  }
  for (const path of COPIED.filter((path) => existsSync(projectPath(path)))) {
    cpSync(projectPath(path), join(folder, path), { recursive: true, dereference: true });
  }
  copyPackages(folder);
  await Deno.copyFile(Deno.execPath(), join(folder, "deno"));
  await write("deno.json", JSON.stringify({ nodeModulesDir: "manual", lock: false }));
  await write("lexnorm", LAUNCHER, 0o755);
  const commit = await runTool("git", ["-C", projectPath(), "rev-parse", "--short=10", "HEAD"]).catch(() =>
    ""
  );
  if (commit) await write("COMMIT", commit);
  await write(
    CONTENTS,
    JSON.stringify({ target: Deno.build.target, datasets, entries: readdirSync(folder) }),
  );
}

const { dataset = THREE_DATASETS, out } = new Command("deno task bundle")
  .description("Makes a folder with Deno, the program and datasets, for a machine with no network")
  .option("--dataset <name>", `may be repeated; by default ${THREE_DATASETS.join(", ")}`, list)
  .option("--out <folder>", "by default dist/lexnorm in the checkout")
  .parse(Deno.args, { from: "user" }).opts<{ dataset?: string[]; out?: string }>();

await runTask(async () => {
  // `deno task` moves to the checkout's root, but the user's path is relative to where they are.
  const folder = out ? resolve(Deno.env.get("LEXNORM_CWD") ?? "", out) : projectPath("dist/lexnorm");
  const datasets = [...new Set(dataset.map(datasetName))];
  checkReplaceable(folder);
  await produceAtomically(folder, async (partial) => {
    await fill(partial, datasets);
    if (existsSync(folder)) await Deno.remove(folder, { recursive: true });
  });
  console.log(folder);
  console.error(`It holds ${datasets.join(", ")}. Pack it with tar -cJf, and run the lexnorm inside it.`);
});
