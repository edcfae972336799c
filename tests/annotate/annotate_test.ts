import assert from "node:assert/strict";
import { strFromU8, unzipSync } from "fflate";
import { checkDataset, draftDataset, writeDraft } from "../../lib/annotate/mod.ts";
import { loadDataset } from "../../lib/data/dataset.ts";
import { projectPath } from "../../lib/base/paths.ts";
import { newWorkbook } from "../../lib/files/new_workbook.ts";
import { table } from "../normalise/stand_ins.ts";
import { scratch } from "../scratch.ts";

const REPORTS = [
  "Ee hit a 9'h qzvrk.",
  "All is well on cv-12.",
  "Hyd con veyor = 3/8 - 'ok', \"x\"",
  "ee hit a 9'h qzvrk",
];
const RULES = {
  dictionary: [["ee", "employee"], ["con veyor", "conveyor"]],
  patterns: [["(\\d+)'h", "$1' high"], ["e+", "never"]],
  model: "none",
} as const;

Deno.test("a draft keeps distinct texts with a non-English word, and pre-labels them", async () => {
  using files = scratch();
  const { documents, read, eligible } = await draftDataset(files.write("a.txt", REPORTS.join("\n")), RULES);
  assert.deepEqual([read, eligible, documents.map(({ row }) => row)], [4, 3, [1, 3]]);
  assert.deepEqual(documents[0], {
    row: 1,
    text: REPORTS[0],
    tokens: ["Ee", "hit", "a", "9'h", "qzvrk", "."],
    labels: ["employee", "hit", "a", "9' high", "qzvrk", "."],
    doubts: ["", "", "", "", "unknown word", ""],
  });
  assert.deepEqual(documents[1]!.labels.slice(0, 3), ["hyd", "conveyor", ""]);
  const model = table({ qzv: "valve" });
  const [{ labels, doubts }] = (await draftDataset(files.write("a.txt", "the qzv"), { model })).documents;
  assert.deepEqual([labels, doubts], [["the", "valve"], ["", "unsure guess"]]);
  await assert.rejects(
    draftDataset(files.path("a.txt"), { patterns: [["a)(", ""]] }),
    /"a\)\(" is not a regular expression/,
  );
  await assert.rejects(draftDataset(files.write("a.txt", "All is well.")), /nothing to label/);
});

Deno.test("the seed settles the sample, and a larger one holds a smaller", async () => {
  using files = scratch();
  const path = files.write(
    "a.csv",
    `text\n${Array.from({ length: 1500 }, (_, i) => `qzvrk ${i}\n`).join("")}`,
  );
  const rows = async (size: number, seed: number) =>
    new Set(
      (await draftDataset(path, { column: "text", model: "none", size, seed })).documents.map(({ row }) =>
        row
      ),
    );
  const [small, large, other] = [await rows(10, 1), await rows(600, 1), await rows(10, 2)];
  assert.deepEqual([small.size, small.isSubsetOf(large), small.isSubsetOf(other)], [10, true, false]);
});

Deno.test("a draft comes back unchanged from each format, and splits into files that load", async () => {
  using files = scratch();
  const { documents } = await draftDataset(files.write("a.txt", REPORTS.join("\n")), RULES);
  const expected = documents.map(({ tokens, labels }) => ({ tokens, labels }));
  for (const name of ["d.csv", "d.tsv", "d.xlsx"]) {
    await writeDraft(files.path(name), documents);
    const report = await checkDataset(files.path(name), { out: files.path("set") });
    assert.deepEqual([report.documents, report.misaligned], [expected, []]);
    const { train, test } = await loadDataset(report.files!);
    assert.deepEqual([train.length, new Set([...train, ...test])], [1, new Set(expected)]);
  }
  assert.match(files.read("d.csv"), /3,4,'=,'=,,\r\n3,5,'3\/8,'3\/8,,\r\n3,6,'-,'-/);

  // The doubtful label is in the Text format, 49, and yellow.
  const parts = unzipSync(await Deno.readFile(files.path("d.xlsx")));
  const [, style] = /<c r="D6" s="(\d+)"/.exec(strFromU8(parts["xl/worksheets/sheet1.xml"]))!;
  const styles = strFromU8(parts["xl/styles.xml"]),
    entries = styles.split("<cellXfs")[1].match(/<xf [^>]*>/g)!;
  assert.match(entries[Number(style)], /numFmtId="49" fontId="0" fillId="2"/);
  assert.match(styles.match(/<fill>.*?<\/fill>/g)![2], /FFFFE699/);
});

Deno.test("a draft that an earlier release wrote is still read", async () => {
  const { documents, misaligned } = await checkDataset(projectPath("tests/fixtures/released_draft.xlsx"));
  assert.deepEqual(misaligned, []);
  assert.deepEqual(documents, [
    {
      tokens: ["Ee", "cut", "qzvrk", "<b>", "&", "é"],
      labels: ["employee", "cut", "qzvrk", "<b>", "and", "é"],
    },
    { tokens: ["=1+1", "3/8", "007", "con", "veyor"], labels: ["=1+1", "3/8", "007", "conveyor", ""] },
  ]);
});

Deno.test("misaligned rows are found, and nothing is written", async () => {
  using files = scratch();
  const rows = ["1;1;ee;employee;ee cut his arm", "1;2;cut;cut;", "1;3;his;his;", "1;4;arm;arm;"];
  const check = async (lines: string[]) => {
    const path = files.write(
      "d.csv",
      ["Document;Position;Token;Label;Text", ...lines, "2;1;a;A;a"].join("\n"),
    );
    const report = await checkDataset(path, { out: files.path("set") });
    assert.equal(report.files === undefined, report.misaligned.length > 0);
    return report.misaligned.map(({ row, problem }) => `${row}: ${problem}`).join("\n");
  };
  assert.match(await check(rows.toSpliced(1, 1)), /^3: document 1 has no position 2/);
  assert.match(await check(rows.slice(0, 3)), /^4: document 1 ends before its text does/);
  assert.match(await check([...rows, rows[1]!]), /^6: document 1 has position 2 twice/);
  assert.match(await check([...rows, ";;;extra;"]), /^6: this row has no document/);
  assert.match(await check(rows.with(1, "1;2;cat;cat;")), /^3: the token "cat" is not the text's next/);
  assert.match(
    await check([rows[0]!, "1;2;cut;;", "1;3;his;cut;", "1;4;arm;his;"]),
    /^4: .* one row too low/,
  );
  assert.deepEqual(files.list(), ["d.csv"]);
  assert.equal(await check([...rows.toReversed(), ";;;;"]), "");
  await assert.rejects(checkDataset(files.write("d.csv", "token,label\na,b")), /no column "document"/);
});

Deno.test("one term labelled in several ways is found, and substitutions mend it", async () => {
  using files = scratch();
  const path = files.write(
    "a.norm",
    "xc\tcross-cut\n\nxc\tcrosscut\n\nxc\tcross-cut\n\ncross\tcross\ncut\tcut\n2\t2\n\na\ta\nround\tround\naround\taround\n",
  );
  assert.deepEqual((await checkDataset(path)).inconsistencies, [
    { kind: "spelling", term: "cross-cut", labels: [["cross-cut", 2], ["crosscut", 1], ["cross cut", 1]] },
    { kind: "token", term: "xc", labels: [["cross-cut", 2], ["crosscut", 1]] },
  ]);
  const mended = await checkDataset(path, {
    substitutions: [["cross ?cut(s?)", "cross-cut$1"]],
    out: files.folder,
  });
  assert.deepEqual([mended.inconsistencies, mended.substituted], [[], 3]);
  assert.deepEqual(mended.documents[3]!.labels, ["cross-cut", "", "2"]);
  const { train, test } = await loadDataset(mended.files!);
  assert.ok([train, test].some((side) => side.filter(({ tokens }) => tokens[0] === "xc").length === 3));
  await assert.rejects(
    checkDataset(mended.files!.train, { out: files.folder, testShare: 10 }),
    /between 0 and 1/,
  );
});

Deno.test("a draft that differs from the new one is kept under another name, with a warning", async () => {
  using files = scratch();
  const { documents } = await draftDataset(files.write("raw.txt", REPORTS.join("\n")), RULES);
  const warnings = [], { warn } = console;
  console.warn = (message) => warnings.push(message);
  try {
    for (const ending of ["csv", "xlsx"]) {
      const path = files.path(`draft.${ending}`);
      await writeDraft(path, documents);
      await writeDraft(path, documents);
      assert.deepEqual(warnings, []);
      for (const number of [1, 2]) {
        files.write(`draft.${ending}`, `corrections ${number}`);
        await writeDraft(path, documents);
        assert.ok(warnings.pop().endsWith(`kept as ${files.path(`draft.kept-${number}.${ending}`)}.`));
      }
      assert.deepEqual([1, 2].map((n) => files.read(`draft.kept-${n}.${ending}`)), [
        "corrections 1",
        "corrections 2",
      ]);
      assert.equal((await checkDataset(path)).documents.length, documents.length);
    }
  } finally {
    console.warn = warn;
  }
});

Deno.test("a CSV draft that was saved as a workbook loses its apostrophes, and a workbook keeps its own", async () => {
  using files = scratch();
  for (const tokens of [["cut", "3/8", "-", "'em", "'"], ["the", "'90s", "'em"], ["3/8", "hose"]]) {
    const draft = [{ row: 1, text: tokens.join(" "), tokens, labels: tokens, doubts: tokens.map(() => "") }];
    for (const name of ["a.csv", "a.xlsx"]) await writeDraft(files.path(name), draft);
    const [headings, ...cells] = files.read("a.csv").trim().split("\r\n").map((line) => line.split(","));
    const columns = headings.map((heading) => ({ heading, width: 9, isText: false }));
    files.write(
      "b.xlsx",
      newWorkbook("b.xlsx", { name: "a", columns, rows: cells.map((cells) => ({ cells })) }),
    );
    files.write("b.csv", files.read("a.csv").replaceAll(",", ", "));
    for (const name of ["a.csv", "a.xlsx", "b.csv", "b.xlsx"]) {
      assert.deepEqual((await checkDataset(files.path(name))).documents, [{ tokens, labels: tokens }], name);
      await Deno.remove(files.path(name));
    }
  }
});
