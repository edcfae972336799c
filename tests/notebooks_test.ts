import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { projectPath } from "../lib/base/paths.ts";
import {
  asFreshReader,
  executeNotebook,
  formattedNotebook,
  machinePathIn,
  type Notebook,
  notebookPaths,
  readNotebook,
  setUpForExecution,
} from "../tools/notebook_files.ts";

const paths = notebookPaths();
const nameOf = (path: string) => relative(projectPath("notebooks"), path);
const cellsOf = (notebook: Notebook, type: string) =>
  notebook.cells.filter((cell) => cell.cell_type === type);
const sourceOf = (notebook: Notebook, type: string) =>
  cellsOf(notebook, type).map(({ source }) => [source].flat().join("")).join("\n\n");

/** Every file that a notebook might wrongly write, with the time of its last change. */
function filesUnder(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    if ([".git", ".tools", ".cache", "dist", "node_modules", "deno.lock"].includes(name)) return [];
    // Other tests put notebooks of their own into the checkout.
    if (name.includes("lab-test-")) return [];
    const path = join(folder, name);
    return isDirectory ? filesUnder(path) : [`${path} ${Deno.lstatSync(path).mtime?.getTime()}`];
  }).sort();
}

Deno.test("the notebooks are saved with outputs, with no error or machine path, and their links lead somewhere", async () => {
  assert.ok(paths.length > 0);
  for (const path of paths) {
    const notebook = await readNotebook(path), code = cellsOf(notebook, "code"), name = nameOf(path);
    const advice = `${name}: run \`deno task notebooks ${basename(path, ".ipynb")}\``;
    assert.deepEqual(code.map((cell) => cell.execution_count), code.map((_, i) => i + 1), advice);
    assert.ok(
      code.flatMap((cell) => cell.outputs!).every((output) => output.output_type !== "error"),
      advice,
    );
    assert.equal(machinePathIn(notebook), undefined, advice);
    for (const [, target] of sourceOf(notebook, "markdown").matchAll(/\]\((?!https?:)([\w./-]+\.\w+)[#)]/g)) {
      assert.doesNotThrow(() => Deno.statSync(join(path, "..", target!)), `${name} links to ${target}`);
    }
  }
});

Deno.test("every notebook in the repository is one of the course's", {
  ignore: !existsSync(projectPath(".git")),
}, () => {
  const tracked = execFileSync("git", ["ls-files", "notebooks/*.ipynb"], {
    cwd: projectPath(),
    encoding: "utf8",
  });
  const unlisted = tracked.split("\n").filter((path) => path && !paths.includes(projectPath(path)));
  assert.deepEqual(unlisted, [], "add it to LESSONS in tools/notebook_files.ts");
});

Deno.test("the notebooks' cells are formatted", async () => {
  for (const path of paths) {
    const json = await Deno.readTextFile(path);
    assert.ok(formattedNotebook(json) === json, `run \`deno task notebooks ${basename(path, ".ipynb")}\``);
  }
  const json = await Deno.readTextFile(paths[0]!), untidy = json.replace("import {", "import   {");
  assert.ok(untidy !== json && formattedNotebook(untidy) === json);
});

Deno.test("the notebooks' cells pass the type check and the linter", async () => {
  const folder = await Deno.makeTempDir();
  try {
    const files = await Promise.all(paths.map(async (path) => {
      const file = join(folder, `${nameOf(path).replace("/", "_")}.ts`);
      await Deno.writeTextFile(file, sourceOf(await readNotebook(path), "code"));
      return file;
    }));
    for (const command of ["check", "lint"]) {
      const args = [command, "--config", projectPath("deno.json"), ...files];
      const { success, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
      assert.ok(success, new TextDecoder().decode(stderr));
    }
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});

Deno.test("a fresh reader's download fails the run, even if its error is caught", async () => {
  const args = ["eval", "await fetch('http://dataset.invalid/').catch(() => {})"];
  await assert.rejects(
    asFreshReader((env) => new Deno.Command(Deno.execPath(), { args, env }).output()),
    /offline/,
  );
});

Deno.test("every notebook runs in a Deno kernel, offline, and writes nothing into the checkout", async (test) => {
  const jupyter = await setUpForExecution(), before = filesUnder(projectPath());
  // Two lanes take the notebooks in turn.
  const waiting = paths.map((path) => ({ path, ...Promise.withResolvers<unknown>() })),
    queue = waiting.values();
  const lane = async () => {
    for (const { path, resolve } of queue) {
      resolve(await executeNotebook(jupyter, path).then(() => null, (error) => error));
    }
  };
  const lanes = Promise.all([lane(), lane()]);
  for (const { path, promise } of waiting) {
    await test.step(nameOf(path), async () => assert.ifError(await promise));
  }
  await lanes;
  assert.deepEqual(filesUnder(projectPath()), before);
});
