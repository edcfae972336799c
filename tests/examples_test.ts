import { equal, ok } from "node:assert/strict";
import { globSync } from "node:fs";
import { projectPath } from "../lib/base/paths.ts";
import * as lexnorm from "../lib/mod.ts";
import { finished } from "./command.ts";
import { scratch } from "./scratch.ts";

const examples = globSync(["lib/**/*.ts", "docs/*.md"], { cwd: projectPath() }).sort().flatMap((path) =>
  Array.from(Deno.readTextFileSync(projectPath(path)).matchAll(/```ts\n([^]*?)```/g), ([, code]) => ({
    path,
    code: code.replace(/^ \* ?/gm, "").replace(/^import .*$/gm, ""),
  }))
);

Deno.test("the examples in the doc comments and the manual pass the type check, and run", async () => {
  ok(examples.length > 50);
  using files = scratch();
  files.write("reports.csv", "id,narrative\n1,Ee hurt his sholder.\n2,Repl hyd hose\n");
  const program = files.write(
    "examples.ts",
    [
      `import { ${Object.keys(lexnorm)} } from "lexnorm";`,
      'import assert from "node:assert/strict";',
      "console.assert = assert.ok;",
      ...examples.map(({ path, code }) => `console.error("In ${path}");\n{\n${code}}`),
    ].join("\n"),
  );
  // The stored runs are read from the checkout, and new ones are written here.
  Deno.mkdirSync(files.path("results"));
  for (const name of ["runs", "tables"]) {
    Deno.symlinkSync(projectPath("results", name), files.path(`results/${name}`));
  }
  const { code, err } = await finished(new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--check", "--config", projectPath("deno.json"), program],
    cwd: files.folder,
    env: { LEXNORM_CACHE: files.path("cache"), LEXNORM_RESULTS: files.path("results"), NO_COLOR: "1" },
    stdout: "piped",
    stderr: "piped",
  }).spawn());
  equal(code, 0, err.slice(-3000));
});
