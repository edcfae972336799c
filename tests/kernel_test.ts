/** What a cell says when it is run with no browser. */
import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { projectPath } from "../lib/base/paths.ts";
import { setUpJupyter } from "../tools/jupyter.ts";
import { executeNotebook } from "../tools/notebook_files.ts";
import { scratch } from "./scratch.ts";

const pause = (milliseconds: number) =>
  `await new Promise((resolve) => setTimeout(resolve, ${milliseconds}))`;

/** What is checked, the cells of one Run All, and for each its status and what it shows. "stop me" presses Stop. */
const CASES: [string, string[], [string, string | RegExp][]][] = [
  ["a syntax error", ["1;\n\tconst b = (2 + ;", "2"], [
    [
      "error",
      "SyntaxError: Expression expected (line 2, column 18)\n2 |   const b = (2 + ;\n" + " ".repeat(21) +
      "^",
    ],
    ["aborted", ""],
  ]],
  ["an open string", ['let s = "abc'], [["error", /Unterminated string.*\(line 1, column 9\)/]]],
  ["a name declared twice", ["const q = 1;\nconst q = 2;"], [[
    "error",
    /'q' has already.*\(line 2, column 7\)/,
  ]]],
  ["a bad pattern", ["1;\n/(/"], [["error", /Unterminated group \(line 2, column 1\)/]]],
  ["import.meta", ["1;\n1 + import.meta.url"], [["error", /import\.meta.*\(line 2, column 5\)/]]],
  ["a missing import", ['import {\n  mean, // the average\n  loadDatset as load,\n} from "lexnorm";'], [
    ["error", 'ImportError: "lexnorm" has no export named "loadDatset". Did you mean "loadDataset"?'],
  ]],
  ["a missing default", ['import all from "./lib/base/errors.ts"'], [["error", /has no default export/]]],
  ["types, and imports in strings", [
    'import { Dataset, type Document, mean } from "lexnorm";\n// import { a } from "b"\nmean([1, 2])',
    '`\nimport { a } from "lexnorm"`.length',
  ], [["ok", "1.5"], ["ok", "28"]]],
  ["the library's refusal", ['import { loadDataset } from "lexnorm"; await loadDataset("nope")', "2"], [
    ["error", /^LexnormError: [^\n]*"nope"[^\n]*$/],
    ["aborted", ""],
  ]],
  ["any other error", ["null.x"], [["error", /^TypeError: .*\n +at /]]],
  ["a thrown string", ['throw "oh"'], [["error", "Error: oh"]]],
  ["a value that can't be shown", ['({ [Symbol.for("Jupyter.display")]() { throw new Error("no") } })'], [
    ["error", /^Error: no/],
  ]],
  ["an error in a timer", [`setTimeout(() => { throw new Error("late") }); ${pause(50)}; 1`], [[
    "ok",
    /late/,
  ]]],
  ["a call that is not awaited", [`Promise.reject(new Error("lost")); ${pause(50)}; 1`], [["ok", /lost/]]],
  ["a quick watched call", [
    'import { watched } from "./lib/display/watched.ts";',
    `await watched(async (n, { monitor, add }) => {
       monitor.progress({ task: "Adding", done: 1, total: 2, unit: "sums" });
       return n + add;
     }, 1)(1, { add: 2 })`,
    "const own = {}; await watched(async ({ monitor }) => monitor === own, 0)({ monitor: own })",
  ], [["ok", ""], ["ok", "3"], ["ok", "true"]]],
  ["Stop in a loop of quick calls", [
    `const quick = watched(async () => { ${pause(20)} }, 0); console.log("stop me");
     for (;;) { await quick(); ${pause(20)} }`,
    "2",
  ], [["error", /Stopped\. [^\n]*$/], ["aborted", ""]]],
  ["Stop in a cell that takes no notice", [
    `await new Promise((resolve) => { Deno.addSignalListener("SIGINT", () => resolve()); console.log("stop me") });`,
    "2",
  ], [["error", /^Stopped, but only once/], ["aborted", ""]]],
  ["the variables afterwards", ["mean([2, 4])"], [["ok", "3"]]],
];

Deno.test("a cell tells the truth", async (test) => {
  const { python, env } = await setUpJupyter();
  const { success, stdout, stderr } = await new Deno.Command(python, {
    args: ["tests/kernel_client.py", JSON.stringify(CASES.map(([, cells]) => cells))],
    env,
    cwd: projectPath(),
    signal: AbortSignal.timeout(600_000),
  }).output();
  assert.ok(success, new TextDecoder().decode(stderr));
  const [results, help] = JSON.parse(new TextDecoder().decode(stdout));
  for (const [i, [name, , expected]] of CASES.entries()) {
    await test.step(name, () => {
      for (const [j, [status, shown]] of expected.entries()) {
        const found = stripVTControlCharacters(results[i][j][1]);
        assert.equal(results[i][j][0], status, found);
        if (typeof shown === "string") assert.equal(found, shown);
        else assert.match(found, shown);
      }
    });
  }
  await test.step("Shift-Tab", () => assert.match(help, /trainModel\(.*TrainOptions[^]*Trains a system/));
});

Deno.test("running a notebook with a syntax error fails, with the message and its place", async () => {
  using files = scratch();
  const cells = [{ cell_type: "code", source: "f(1 2)", metadata: {}, outputs: [], execution_count: null }];
  const path = files.write(
    "bad.ipynb",
    JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 }),
  );
  await assert.rejects(executeNotebook(await setUpJupyter(), path), /Expected ','.*\(line 1, column 5\)/);
});
