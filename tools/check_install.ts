/**
 * Installs lexnorm into an empty folder by each route, from a package built here and from a git URL of the last
 * commit, and uses it there as a newcomer would: `deno run -A tools/check_install.ts`.
 */
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { projectPath } from "../lib/base/paths.ts";
import { pack } from "./package.ts";

const SCRIPT = `import { normalise } from "lexnorm";
const { text }: { text: string } = await normalise("Ee hurt his sholder.");
console.log(text);
`;

async function tryRoute(name: string, source: string, folder: string): Promise<void> {
  const inherited = Object.entries(Deno.env.toObject()).filter(([key]) => !key.startsWith("LEXNORM_"));
  const env = {
    ...Object.fromEntries(inherited),
    PATH: [join(folder, "node_modules/.bin"), dirname(Deno.execPath()), Deno.env.get("PATH")].join(delimiter),
    XDG_CACHE_HOME: join(folder, "cache"),
  };
  const run = async (command: string, ...args: string[]): Promise<string> =>
    (await promisify(execFile)(command, args, { cwd: folder, env })).stdout;
  const lexnorm = (args: string): Promise<string> => run("lexnorm", ...args.split(" "));

  await Deno.mkdir(folder);
  await Deno.writeTextFile(join(folder, "package.json"), '{ "type": "module" }');
  await run("npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);

  await Deno.writeTextFile(join(folder, "script.ts"), SCRIPT);
  assert.equal(await run("deno", "run", "-A", "script.ts"), "Employee hurt his shoulder.\n");
  await Deno.writeTextFile(join(folder, "report.txt"), "the ee fell\n");
  assert.equal(await lexnorm("normalise report.txt"), "the employee fell\n");
  if (source.endsWith(".tgz")) {
    await lexnorm("page --out clean.html");
    assert.match(await Deno.readTextFile(join(folder, "clean.html")), /<title>Clean a file/);
  }
  // As a global install links it.
  await Deno.symlink(join(folder, "node_modules/lexnorm/bin/lexnorm.js"), `${folder}-link`);
  assert.equal(await run(`${folder}-link`, "normalise", "report.txt"), "the employee fell\n");
  for (const [system, backend, settings] of [["ranker", null, ""], ["word-gru", "wasm", "--set epochs=1 "]]) {
    const used = JSON.parse(
      await lexnorm(`train --system ${system} --dataset sample --preset quick ${settings}--out a.model`),
    );
    assert.deepEqual([used.system, used.backend], [system, backend]);
    assert.match(await lexnorm("normalise report.txt --model a.model"), /^the (ee|employee) fell\n$/);
  }
  console.log(`Installed from ${name}: the library, normalise and train work.`);
}

const scratch = await Deno.makeTempDir({ prefix: "lexnorm-install-" });
try {
  const results = await Promise.allSettled([
    tryRoute("a package", await pack(scratch), join(scratch, "package")),
    tryRoute("a git URL", `git+${pathToFileURL(projectPath(".git"))}`, join(scratch, "git")),
  ]);
  for (const result of results) if (result.status === "rejected") throw result.reason;
} finally {
  await Deno.remove(scratch, { recursive: true });
}
