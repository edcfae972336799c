import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import * as fc from "fast-check";
import { projectPath } from "../../lib/base/paths.ts";
import { isDatasetAtHand, loadDataset } from "../../lib/data/dataset.ts";
import { score } from "../../lib/evaluation/metrics.ts";
import { loadCleaner, normalise } from "../../lib/normalise/mod.ts";
import { trainModel } from "../../lib/models/train.ts";
import { predictAsText } from "../../tools/running_text.ts";
import { check, modelOf, table } from "./stand_ins.ts";

const CASES = projectPath("../shared/cases");
Deno.test("the shared cases pass", { ignore: !existsSync(CASES) }, async () => {
  const cases = (await Deno.readTextFile(`${CASES}/normalise.jsonl`)).trim().split("\n").map((line) =>
    JSON.parse(line)
  );
  const rules = { dictionary: `${CASES}/dictionary.csv`, protect: `${CASES}/protect.txt` };
  await check(cases.map(({ input, expected }) => [input, expected]), rules);
});

const PIECES = [
  "ee",
  "EE",
  "hyd",
  "con",
  "veyor",
  "um",
  "approx",
  "w/",
  "#",
  "&",
  "2",
  "10'h",
  "sholder",
  "é",
  "e\u0301",
];
const SPACERS = [" ", " ", "  ", "\t", "\r\n", "\n", ".", ",", '"', "’", "-", "\u00a0", "👨‍🔧", "\ud800"];
const messyText = fc.array(
  fc.oneof(
    fc.constantFrom(...PIECES),
    fc.constantFrom(...SPACERS),
    fc.string({ unit: "binary", maxLength: 1 }),
  ),
  { maxLength: 25, size: "max" },
).map((parts) => parts.join(""));

Deno.test("applying the listed edits to the input gives the output", async () => {
  const dictionary = [["con veyor", "conveyor"], ["um", ""], ["w/", "with"]] as const;
  for (const model of ["default", table({ "ee": "employee", ".": "", "hyd": "", "#": "number" })]) {
    const cleaner = await loadCleaner({ model, dictionary, protect: ["EE"] });
    const holds = fc.asyncProperty(messyText, async (input) => {
      const { text, edits } = (await cleaner.clean([input]))[0]!;
      let rebuilt = input, limit = input.length;
      for (const { start, end, from, to, confidence } of edits.toReversed()) {
        assert.ok(start < end && end <= limit && from !== to && confidence > 0 && confidence <= 1);
        assert.equal(input.slice(limit = start, end), from);
        assert.doesNotMatch(from, /[\r\n👨🔧]/u);
        rebuilt = rebuilt.slice(0, start) + to + rebuilt.slice(end);
      }
      assert.equal(text, rebuilt);
    });
    await fc.assert(holds, { seed: 1, numRuns: 400 });
  }
});

Deno.test("no edits gives the input", async () => {
  const cleaner = await loadCleaner({ model: table({}) });
  const holds = fc.asyncProperty(messyText, async (input) => {
    const { text, edits } = (await cleaner.clean([input]))[0]!;
    assert.deepEqual([text, edits], [input, []]);
  });
  await fc.assert(holds, { seed: 1, numRuns: 200 });
});

Deno.test("an edit has its offsets in UTF-16, its confidence and its source", async () => {
  assert.deepEqual(await normalise("😀 ok\r\nEe zzq", { model: table({ ee: "employee" }) }), {
    text: "😀 ok\r\nEmployee zzq",
    edits: [{ start: 7, end: 9, from: "Ee", to: "Employee", confidence: 0.6, source: "test" }],
    unknown: ["zzq"],
  });
});

Deno.test("a replacement follows the token's capitals, unless the model is cased", async () => {
  const model = table({
    "ee's": "employee's",
    "l": "left",
    "&": "and",
    "hisleft": "his left",
    "er": "emergency room",
  });
  await check([
    ["EE's L arm & ER", "EMPLOYEE's Left arm and EMERGENCY ROOM"],
    ["EE’S L ARM & LEG", "EMPLOYEE’S LEFT ARM AND LEG"],
    ["hisLeft Er", "his Left Emergency room"],
  ], { model });
  await check([["REPL Pump", "replace pump"]], {
    model: modelOf((t) => t === "REPL" ? "replace" : t.toLowerCase(), "cased"),
  });
});

Deno.test("a replacement is spaced like a word, and a deleted word takes its space", async () => {
  await check([
    ["belt #2, a&b #&", "belt number 2, a and b number and"],
    ["um, so um it um. um", ", so it."],
    ["um so", "so"],
    ["approx. 5 approx.5", "approximately 5 approximately 5"],
  ], {
    model: table({ "#": "number", "&": "and", "um": "", "approx": "approximately" }),
    dictionary: [["approx.", "approximately"]],
  });
});

Deno.test("whatever a model says, links, tags, numbers, identifiers and emoji stay", async () => {
  await check([
    "https://a.example/x?y=1 (www.a.example) al@a.example a.com/b",
    "@al #nightshift #1direction &amp; <br/> C:\\logs\\a /var/log report.pdf",
    "2 3/8 12.5 7:30 cv12-044 D9 B4 980-g a_b 🔧",
  ], { model: modelOf(() => "x") });
  await check([["10'h 2day 8'h pos2 bob", "10' high today 8'h pos2 bob"]], {
    model: table({
      "10'h": "10' high",
      "2day": "today",
      "8'h": "10' high",
      "pos2": "position <num>",
      "bob": "<sensitive>",
    }),
  });
});

Deno.test("protected terms win over the dictionary, and that over the model", async () => {
  await check([
    ["HYD hyd Hyd", "HYD hydraulic Hydraulic"],
    ["con   veyor, con\nveyor, con", "conveyor, convict\nveyor, convict"],
    ["ee at Ee  Mining, Ee", "employee at Ee  Mining, Employee"],
    ["Rt rt msha", "Rt rt MSHA"],
    ["us US", "us UNITED STATES"],
  ], {
    model: table({ hyd: "hydrogen", con: "convict", ee: "employee", rt: "right" }),
    dictionary: [["hyd", "hydraulic"], ["con veyor", "conveyor"], ["rt", "rt"], ["msha", "MSHA"], [
      "us",
      "us",
    ], ["US", "United States"]],
    protect: ["HYD", "Ee Mining"],
  });
  await assert.rejects(
    loadCleaner({ dictionary: [["a", "b"], ["a", "c"]] }),
    /gives both "b" and "c" for "a"/,
  );
});

Deno.test("a dictionary's term is not found inside a word, an identifier or a link", async () => {
  await check([
    ["hyd/elec hyd's w/him w/ it", "hydraulic/elec hydraulic's with him with it"],
    "hydrant re-test hyd-12 cv2/hyd r/h w/o don't constructor http://a.example/hyd",
  ], {
    model: table({}),
    dictionary: [["hyd", "hydraulic"], ["re", "about"], ["r", "right"], ["w/", "with"], ["t", "ton"]],
  });
});

Deno.test("a threshold holds back a merge whole, and never the dictionary", async () => {
  const options = {
    model: table({ con: "conveyor", veyor: "" }),
    dictionary: [["hyd", "hydraulic"]],
  } as const;
  await check([["con veyor hyd", "conveyor hydraulic"]], { ...options, minConfidence: 0.6 });
  await check([["con veyor hyd", "con veyor hydraulic"]], { ...options, minConfidence: 1 });
  await assert.rejects(loadCleaner({ minConfidence: 80 }), /must be from 0 to 1, not 80/);
});

Deno.test("a very long line is cleaned to its end", async () => {
  await check([["ee fell . ".repeat(1000), "employee fell . ".repeat(1000)]], {
    model: table({ ee: "employee" }),
  });
});

const withoutReports = !isDatasetAtHand("us-accidents-1k");
Deno.test("a trained model scores as well on running text as on its own tokens", async () => {
  const dataset = await loadDataset(withoutReports ? "sample" : "us-accidents-1k"), { train } = dataset;
  const model = await trainModel(dataset, { system: "lookup" });
  const asText = await predictAsText(await loadCleaner({ model }), train);
  const gap = score(train, await model.predict(train)).paper.f1 - score(train, asText).paper.f1;
  assert.ok(gap < 0.02, `${gap}`);
});
