import assert from "node:assert/strict";
import * as fc from "fast-check";
import { inferCase, inferConvention, inputForm, isChange } from "../../lib/data/convention.ts";
import { readDocuments, readLabelled, writeDocuments } from "../../lib/data/formats/mod.ts";
import { readPairs, readTerms } from "../../lib/files/lists.ts";
import { scratch } from "../scratch.ts";

const DOCUMENTS = [
  { tokens: ["ee", "con", "veyor", '"'], labels: ["employee", "conveyor", "", '"'] },
  { tokens: ["hisleft", "a_b"], labels: ["his left", "a_b"] },
];
const NORM = 'ee\temployee\ncon\tconveyor\nveyor\t\n"\t"\n\nhisleft\this left\na_b\ta_b\n\n';
const US_TEXT = 'ee employee\ncon conveyor\nveyor _\n" <SELF>\n\nhisleft his_left\na_b <SELF>\n\n';

Deno.test("each format is written as its publishers write it, and read back", async () => {
  using files = scratch();
  const names = { "norm": "a.norm", "us-text": "a.txt", "wnut-json": "a.json", "us-json": "a_data.json" };
  for (const [format, name] of Object.entries(names)) {
    await writeDocuments(files.path(name), DOCUMENTS, { format: format as keyof typeof names });
    assert.deepEqual(await readLabelled(files.path(name)), DOCUMENTS);
    assert.deepEqual(await readDocuments(files.path(name)), DOCUMENTS.map(({ tokens }) => ({ tokens })));
  }
  assert.equal(files.read("a.norm"), NORM);
  assert.equal(files.read("a.txt"), US_TEXT);
  assert.deepEqual(JSON.parse(files.read("a_truth.json"))[0], {
    index: 0,
    output: ["employee", "conveyor", " ", '"'],
  });
  assert.deepEqual(await readLabelled(files.path("a_truth.json")), DOCUMENTS);
});

Deno.test("any documents survive .norm and JSON", async () => {
  using files = scratch();
  const word = fc.string({ unit: fc.constantFrom(..."aBé_,.<'[{\\", "😀"), minLength: 1, maxLength: 4 });
  const label = fc.array(word, { maxLength: 2 }).map((words) => words.join(" "));
  const document = fc.array(fc.tuple(word, label), { minLength: 1, maxLength: 4 })
    .map((pairs) => ({ tokens: pairs.map(([token]) => token), labels: pairs.map(([, text]) => text) }));
  const survives = fc.asyncProperty(fc.array(document, { minLength: 1, maxLength: 3 }), async (documents) => {
    for (const name of ["a.norm", "a.json"]) {
      await writeDocuments(files.path(name), documents);
      assert.deepEqual(await readLabelled(files.path(name)), documents);
    }
  });
  await fc.assert(survives, { seed: 1, numRuns: 60 });
});

Deno.test("US JSON's two files are joined by index, not by order", async () => {
  using files = scratch();
  files.write("x_truth.json", '[{"index": 9, "output": ["b"]}, {"index": 4, "output": [" "]}]');
  const data = files.write("x_data.json", '[{"index": 4, "input": ["."]}, {"index": 9, "input": ["a"]}]');
  assert.deepEqual(await readLabelled(data), [{ tokens: ["."], labels: [""] }, {
    tokens: ["a"],
    labels: ["b"],
  }]);
});

Deno.test("a dataset reads the same however it was saved", async () => {
  using files = scratch();
  const eachRow = (change: (cells: string[]) => string[]) =>
    `token\tlabel\n${NORM}`.replace(/.+/g, (line) => change(line.split("\t")).join("\t"));
  const saved = {
    windows: `\ufeff${NORM.replaceAll("\n", "\r\n")}`,
    oldMac: US_TEXT.replaceAll("\n", "\r"),
    spaced: `\n\n${NORM.replaceAll("\n\n", "\n \t\n\n").trimEnd()}`,
    titled: `My labels\t\n\nToken\tLabel\n${NORM}`,
    reordered: eachRow(([token, label]) => ["note", label!, token!]),
    spreadsheet: NORM.replaceAll('"', '""""'),
    allQuoted: eachRow((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`)),
    tabbedUsText: US_TEXT.replaceAll(" ", "\t"),
  };
  for (const [name, text] of Object.entries(saved)) {
    assert.deepEqual(await readLabelled(files.write(name, text)), DOCUMENTS, name);
  }
});

Deno.test("a malformed dataset is refused with its file, line and cause", async () => {
  using files = scratch();
  const good = '{"input": ["a"], "output": ["a"]}';
  const cases: [string, string | Uint8Array, RegExp][] = [
    ["a.norm", "a\ta\nb\n", /a\.norm, line 2: "b" has no label/],
    ["a.norm", "a\ta\n\nb\tc\td\n", /line 3: expected a token and its label, but found 3 fields/],
    ["a.norm", "a\ta\n\tb\n", /line 2: the label "b" has no token/],
    ["a.txt", "a <SELF>\nhisleft his left\n", /a\.txt, line 2: .*_ for a space/],
    ["a.norm", "a,a\nb,c\n", /separated by ","; use a tab/],
    ["a.norm", " \n", /holds no documents/],
    ["a.norm", new Uint8Array([0x63, 0xe9, 9, 0x63]), /not UTF-8/],
    ["a.norm", "a\ta\n".repeat(10_001), /line 10001: this document is over the limit/],
    [
      "a.json",
      `[\n${good},\n{"input": ["a", "b"], "output": ["a"]}]`,
      /line 3 \(document 2\): 2 tokens but 1 labels/,
    ],
    ["a.json", `[\n${good},\n{"input": [1]}]`, /line 3 \(document 2\): "input" must be a list of strings/],
    ["a.json", `[\n${good},\n\n]`, /a\.json, line 4: this is not valid JSON/],
    ["a.json", `[\n${good}\n${good}]`, /line 3: this is not valid JSON/],
    ["a.json", good, /expected a list of documents/],
    ["b_data.json", '[{"index": 1, "input": ["a"]}]', /no "output" here, nor in a NAME_truth\.json/],
  ];
  for (const [name, content, message] of cases) {
    await assert.rejects(readLabelled(files.write(name, content)), message);
  }
  await assert.rejects(readLabelled(files.path("absent")), /absent: no such file/);
  await assert.rejects(readLabelled(files.folder), /is a folder/);
});

Deno.test("US text refuses a label that it would change, and writes nothing", async () => {
  using files = scratch();
  const writing = writeDocuments(files.path("a"), [{ tokens: ["ab"], labels: ["a_b"] }], {
    format: "us-text",
  });
  await assert.rejects(writing, /can't hold "ab" labelled "a_b"/);
  assert.deepEqual(files.list(), []);
});

Deno.test("a list of pairs reads the same however it was saved", async () => {
  using files = scratch();
  const saved = [
    "hyd,hydraulic\ncon veyor,conveyor",
    '\ufeffFrom;To\r\n hyd ;hydraulic\r\n;\r\n"con  veyor";conveyor\r\n',
    "Site terms\n\nto\tfrom\tnote\nhydraulic\thyd\tcommon\nconveyor\tcon veyor\n",
  ];
  for (const text of saved) {
    assert.deepEqual(await readPairs(files.write("a.csv", text)), [["hyd", "hydraulic"], [
      "con veyor",
      "conveyor",
    ]]);
  }
  await assert.rejects(readPairs(files.write("a.csv", "a,b\nc\n")), /a\.csv, line 2: expected two columns/);
  await assert.rejects(readPairs(files.write("a.csv", "from,to\na,b,c\n")), /line 2: expected two columns/);
  assert.deepEqual(await readTerms(files.write("a.txt", "\ufeffHYD \r\n\r\nDr Pepper")), [
    "HYD",
    "Dr Pepper",
  ]);
});

Deno.test("labels are lower case when fewer than 1 in 1,000 has a capital", () => {
  const withOneCapital = (size: number) => {
    const labels = ["A", ...Array<string>(size - 1).fill("a")];
    return [{ tokens: labels.map((label) => label.toUpperCase()), labels }];
  };
  assert.deepEqual([1001, 1000].map((size) => inferCase(withOneCapital(size))), ["lower", "cased"]);
  assert.deepEqual([isChange("Hi", "hi", "lower"), isChange("Hi", "hi", "cased")], [false, true]);
});

Deno.test("tags become placeholders only where the dataset leaves them alone", () => {
  const left = inferConvention([{ tokens: ["@Bo", "#2"], labels: ["@bo", "#2"] }]);
  const forms = ["@Al", "#go", "http://a.example", "#", "Hi"].map((token) => inputForm(token, left));
  assert.deepEqual(forms, ["<mention>", "<hashtag>", "<url>", "#", "hi"]);
  assert.equal(inputForm("#2", inferConvention([{ tokens: ["#2"], labels: ["number 2"] }])), "#2");
});
