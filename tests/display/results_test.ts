import assert from "node:assert/strict";
import {
  compareOn,
  embeddingMap,
  findRun,
  loadDataset,
  rerun,
  resultsTable,
  runsFrame,
  scatterPlot,
  storedRun,
  type Table,
  table,
  trainSystem,
} from "../../lib/mod.ts";
import { scratch } from "../scratch.ts";

Deno.test("a table shows published figures and 'not run', then the reader's own run once it is made", async () => {
  using files = scratch();
  files.setEnv("LEXNORM_RESULTS", files.path("results"));
  files.setEnv("LEXNORM_CACHE", files.path("cache"));
  const empty = (await resultsTable("table3", { datasets: ["twitter"] })).text;
  assert.match(
    empty,
    /^twitter +learned +ours +not run +not run +not run +not run\n +published +0.7946 +0.8022 +0.7896$/m,
  );
  assert.match(empty, /F1 \(paper\) on the test set. Ours: cpu preset/);
  await assert.rejects(storedRun({ dataset: "sample", system: "lookup" }), /No such run of lookup on sample/);
  await assert.rejects(
    rerun("table3", { dataset: "sample", variant: "nope" }),
    /Choose from: uniform-learned/,
  );

  const shown = await rerun("table3", { dataset: "sample", variant: "lookup" });
  const run = (await findRun({ dataset: "sample", system: "lookup" }))!, f1 = run.scores.model.paper.f1;
  assert.match(shown.text, new RegExp(`not run +${f1.toFixed(4)} ±0\\.0\\d\\d \\(your run\\)`));
  assert.doesNotMatch(shown.text, /published/);
  await assert.rejects(embeddingMap(run, { title: "Map" }), /no t-SNE/);

  const request = { system: "lookup" };
  const mixed: Table = {
    name: "mixed",
    title: "Mixed",
    metric: "paper",
    datasets: ["sample"],
    cells: () => [
      { variant: "a", column: "A", request, metric: "err" },
      { variant: "b", column: "B", request, measure: () => 1200, published: 201 },
    ],
  };
  assert.match(
    (await resultsTable(mixed)).text,
    /±0\.0\d\d ERR \(your run\) +1,200 \(your run\)\n +published +201/,
  );

  const frame = await runsFrame(), picked = frame.loc({ columns: ["dataset", "f1"] });
  assert.deepEqual(picked.values, [["sample", f1]]);
  const bundle = await Reflect.get(picked, Symbol.for("Jupyter.display")).call(picked);
  assert.equal(bundle["text/plain"], `dataset      f1\nsample   ${f1.toFixed(4)}`);
});

Deno.test("a notebook trains at the quick preset, unless LEXNORM_PRESET or the call names another", async () => {
  using files = scratch();
  files.setEnv("LEXNORM_CACHE", files.path("cache"));
  const presetOf = async (variable: string, preset?: string) => {
    files.setEnv("LEXNORM_PRESET", variable);
    return (await trainSystem("lookup", "sample", { preset })).info.config.preset;
  };
  assert.deepEqual([await presetOf(""), await presetOf("CPU"), await presetOf("cpu", "paper")], [
    "quick",
    "cpu",
    "paper",
  ]);
  await assert.rejects(presetOf("fast"), /LEXNORM_PRESET "fast"/);
});

Deno.test("normalisers are compared in all three metrics", async () => {
  using files = scratch();
  files.setEnv("LEXNORM_CACHE", files.path("cache"));
  const lookup = await trainSystem("lookup", await loadDataset("sample"));
  const gold = [{ tokens: ["ee", "qqq", "."], labels: ["employee", "quick", ""] }];
  assert.match((await compareOn(gold, { lookup })).text, /^lookup +1.000 +0.333 +0.500 +0.667 +0.333$/m);
});

Deno.test("a map of words has the correct ones in blue and the erroneous ones in red", async () => {
  const points = [{ word: "ee", erroneous: true, x: 0, y: 0 }, { word: "the", erroneous: false, x: 1, y: 1 }];
  const traces = (await embeddingMap(points, { title: "Map" })).spec.data as {
    text: string[];
    marker: { color: string };
  }[];
  assert.deepEqual(traces.map(({ text, marker }) => [text, marker.color]), [[["the"], "#0072B2"], [
    ["ee"],
    "#D55E00",
  ]]);
});

Deno.test("a map joins each error to its correction, if that is on it", async () => {
  const points = [
    { word: "ee", erroneous: true, correction: "employee", x: 0, y: 1 },
    { word: "w", erroneous: true, correction: "with", x: 2, y: 3 },
    { word: "employee", erroneous: false, x: 4, y: 5 },
  ];
  const { x, y, name } = (await embeddingMap(points, { title: "Map" })).spec.data.at(-1);
  assert.deepEqual([x, y, name], [[0, 4, null], [1, 5, null], "error to correction"]);
  assert.throws(() => scatterPlot(points, { title: "", x: "", y: "", joins: [[0, 3]] }), /the point 3/);
});

Deno.test("a table's text stays text in Markdown and LaTeX", () => {
  const shown = table([{ "a|b": "<SELF> 5% & $x_1$", n: 0.5 }, { "a|b": "[1] \\input ±", n: 1 }], {
    title: "#1",
    digits: 1,
  });
  assert.equal(
    shown.markdown(),
    "**#1**\n\n| a\\|b | n |\n|---|--:|\n| \\<SELF\\> 5% \\& \\$x\\_1\\$ | 0.5 |\n| \\[1\\] \\\\input ± | 1.0 |\n",
  );
  const lines = shown.latex().split("\n");
  assert.ok(lines.includes("\\caption*{\\#1}") && lines.includes("\\begin{tabular}{lr}"));
  assert.ok(lines.includes("\\textless{}SELF\\textgreater{} 5\\% \\& \\$x\\_1\\$ & 0.5 \\\\"));
  assert.ok(lines.includes("{[}1] \\textbackslash{}input $\\pm$ & 1.0 \\\\"));
});
