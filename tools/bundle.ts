/** `deno task bundle`: one folder that trains on a machine with no network and nothing installed. */
import { cpSync, existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Command } from "commander";
import { LexnormError } from "../lib/base/errors.ts";
import { MEGABYTE, produceAtomically } from "../lib/base/files.ts";
import { projectPath } from "../lib/base/paths.ts";
import { list } from "../lib/cli/options.ts";
import { terminalMonitor } from "../lib/cli/terminal.ts";
import { CATALOGUE, type DatasetName, datasetName } from "../lib/data/catalogue.ts";
import { fetchSource } from "../lib/data/download.ts";
import { NARRATIVES_FILE } from "../lib/data/narratives.ts";
import { type SourceFile, sourceOf, sourcesUnder } from "../lib/data/sources.ts";
import { runTool } from "../lib/engine/install.ts";
import { THREE_DATASETS } from "../lib/experiments/table.ts";
import { copyLoaders, LAUNCHER } from "./bundle_launcher.ts";
import { copyPackages } from "./bundle_packages.ts";
import { runTask } from "./jupyter.ts";

/** What is copied from the checkout as it is. With the stored runs, `reproduce` skips what is done. */
const COPIED = ["lib", "data", "results/runs", "results/tables", "docs/gpu.md", "LICENSE"];
/** What a bundle gains by being used, and must not lose by being made again. */
const WORK = ["results/local", ".cache/checkpoints"];

/** Says what a bundle holds, and marks the folder as one. */
const CONTENTS = "bundle.json";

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
  const lacking = await copyLoaders(folder);
  if (lacking.length > 0) {
    monitor.notice(
      `This machine has no ${lacking.join(" or ")} to bundle, so the GPU's machine needs its own.`,
    );
  }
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

/** Writes FOLDER.tar.xz. Most of it is Deno, which the filter for machine code makes a good deal smaller. */
async function pack(folder: string): Promise<string> {
  const path = `${folder}.tar.xz`, filter = Deno.build.arch === "x86_64" ? "--x86 " : "";
  console.error("Packing takes a few minutes.");
  Deno.env.set("XZ_OPT", Deno.env.get("XZ_OPT") ?? `${filter}--lzma2=preset=9`);
  await produceAtomically(path, async (partial) => {
    await runTool("tar", ["-C", dirname(folder), "-cJf", partial, `./${basename(folder)}`]);
  });
  console.error(`It packs to ${(Deno.statSync(path).size / MEGABYTE).toFixed(1)} MB.`);
  return path;
}

const { dataset = THREE_DATASETS, out, pack: packs } = new Command("deno task bundle")
  .description("Makes a folder with Deno, the program and datasets, for a machine with no network")
  .option("--dataset <name>", `may be repeated; by default ${THREE_DATASETS.join(", ")}`, list)
  .option("--out <folder>", "by default dist/lexnorm in the checkout")
  .option("--pack", "also write the folder as one .tar.xz, for tools/gpu_queue.sh")
  .parse(Deno.args, { from: "user" }).opts<{ dataset?: string[]; out?: string; pack?: boolean }>();

await runTask(async () => {
  // `deno task` moves to the checkout's root, but the user's path is relative to where they are.
  const folder = out ? resolve(Deno.env.get("LEXNORM_CWD") ?? "", out) : projectPath("dist/lexnorm");
  const datasets = [...new Set(dataset.map(datasetName))];
  checkReplaceable(folder);
  await produceAtomically(folder, async (partial) => {
    await fill(partial, datasets);
    if (existsSync(folder)) await Deno.remove(folder, { recursive: true });
  });
  console.log(packs ? await pack(folder) : folder);
  const next = packs ? "Give it to tools/gpu_queue.sh" : "Run the lexnorm inside it";
  console.error(`It holds ${datasets.join(", ")}. ${next}.`);
});
