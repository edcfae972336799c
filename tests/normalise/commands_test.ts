import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { projectPath } from "../../lib/base/paths.ts";
import { loadCleaner } from "../../lib/normalise/mod.ts";
import { ENTRY, entrySource } from "../../tools/package.ts";
import { scratch } from "../scratch.ts";

function lexnorm(cwd: string, args: string, input = "") {
  const command = ["run", "-A", projectPath("lib/cli/main.ts"), ...args.split(" ")];
  return spawnSync(Deno.execPath(), command, { cwd, input, encoding: "utf8" });
}

Deno.test("normalise writes the text to standard output, and the summary to standard error", () => {
  using files = scratch();
  const { status, stdout, stderr } = lexnorm(files.folder, "normalise", "Ee saw a qzvrk\r\n".repeat(20));
  assert.deepEqual([status, stdout], [0, "Employee saw a qzvrk\r\n".repeat(20)]);
  assert.match(stderr, /20 edits in 20 of 20 texts.*20 {2}ee → employee.*left alone:\s+20 {2}qzvrk/s);
  assert.match(stderr, /Piped text is not learned from/);

  files.write("a.csv", `id,text\n${"1,ee\n".repeat(20_000)}2,a,b\n`);
  const failed = lexnorm(files.folder, "normalise a.csv --column text");
  assert.deepEqual([failed.status, failed.stdout], [1, ""]);
  assert.match(failed.stderr, /^error: a\.csv, line 20002: this row has 3 cells/m);
});

Deno.test("a corrected draft trains a model that cleans new text", () => {
  using files = scratch();
  const run = (args: string, input?: string) => lexnorm(files.folder, args, input);
  files.write("raw.csv", "id;note\n1;qzv leak\n2;fix qzv\n3;new qzv\n");
  assert.equal(run("data draft raw.csv --column note --out draft.csv").status, 0);
  const corrected = files.read("draft.csv").replaceAll("qzv,qzv", "qzv,Valve");
  files.write("draft.csv", corrected);
  assert.match(run("data draft raw.csv --column note --out draft.csv").stderr, /may hold corrections/);
  assert.match(run("data check draft.csv --out set").stdout, /3 documents, all aligned/);
  assert.equal(run("train --system lookup --train set/train.norm --out a.model").status, 0);
  assert.equal(run("normalise --model a.model", "Qzv stuck").stdout, "Valve stuck");

  files.write("draft.csv", corrected.replace(/^1,1,.*\r\n/m, ""));
  const failed = run("data check draft.csv");
  assert.deepEqual([failed.status, /row 2: document 1 has no position 1/.test(failed.stderr)], [1, true]);
});

Deno.test("a dataset's name trains the ranker once", async () => {
  using files = scratch();
  files.setEnv("LEXNORM_CACHE", files.folder);
  const notices: string[] = [], monitor = { notice: (message: string) => void notices.push(message) };
  for (let i = 0; i < 2; i++) {
    const [cleaned] = await (await loadCleaner({ model: "sample", monitor })).clean(["Ee fell."]);
    assert.deepEqual([cleaned!.text, cleaned!.edits[0]!.source], ["Employee fell.", "ranker"]);
  }
  assert.equal(notices.filter((message) => message.startsWith("Training the ranker")).length, 1);
  await assert.rejects(loadCleaner({ model: "tweets" }), /Unknown model "tweets".*default, sample, twitter/);
});

Deno.test("the package's entry names every export (if not: deno task package --names)", async () => {
  assert.equal(await Deno.readTextFile(ENTRY), await entrySource());
});

Deno.test("a sheet of corrected texts scores a cleaner and trains one", () => {
  using files = scratch();
  const run = (args: string) => lexnorm(files.folder, args);
  files.write("sheet.csv", "raw,corrected\nqzv leak,Valve leak\nfix qzv,Fix the valve\nnew qzv,\n");
  assert.equal(run("train --system lookup --train sheet.csv --out a.model").status, 0);
  const { stdout, stderr } = run("score sheet.csv --model a.model");
  assert.match(stdout, /^Errors removed: 0\.667 \(3 errors before, 1 after, in 2 rows\)\nRows made worse: 0/);
  assert.match(stderr, /trained on a sheet named sheet\.csv/);
  assert.match(run("score a b --model c").stderr, /--model is for scoring one sheet/);
});

Deno.test("an option that takes one value and is given two takes the last, with a notice", () => {
  using files = scratch();
  files.write("a.csv", "x,y\nzz,yy\n");
  files.write("1.csv", "zz,one\nyy,two");
  files.write("2.csv", "zz,three");
  files.write("terms.xlsx", "answers");
  const options = "--column x --column y --dictionary 1.csv --dictionary 2.csv --model none --model default";
  const { stdout, stderr } = lexnorm(files.folder, `normalise a.csv --in-column ${options}`);
  assert.equal(stdout, "x,y\nthree,two\n");
  assert.deepEqual(stderr.match(/warning.*/g), [
    'warning: --model "default" wins over the earlier --model "none".',
  ]);
  assert.match(stderr, /lexnorm terms a\.csv --column x --column y .* --out terms-2\.xlsx$/m);
  assert.match(lexnorm(files.folder, "data check none --seed 1 --seed 2").stderr, /--seed "2" wins/);
});
