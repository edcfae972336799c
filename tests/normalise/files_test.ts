import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { gzipSync, strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import Papa from "papaparse";
import { Stopped } from "../../lib/base/errors.ts";
import { projectPath } from "../../lib/base/paths.ts";
import { fileSource } from "../../lib/files/file_source.ts";
import { newWorkbook } from "../../lib/files/new_workbook.ts";
import { sourceOf } from "../../lib/files/source.ts";
import { Workbook } from "../../lib/files/workbook.ts";
import { valuesOf } from "../../lib/files/workbook_column.ts";
import { normaliseFile, type NormaliseFileOptions } from "../../lib/normalise/mod.ts";
import { scratch } from "../scratch.ts";
import { table } from "./stand_ins.ts";

const model = table({ ee: "employee" });

type Options = Partial<NormaliseFileOptions>;

/** Cleans content that arrives `step` bytes at a time. */
async function cleaned(name: string, content: string | Uint8Array, options: Options = {}, step = 1 << 16) {
  const all = Buffer.from(content), parts: Uint8Array[] = [];
  async function* bytes() {
    for (let at = 0; at < all.length; at += step) yield all.subarray(at, at + step);
  }
  const out = new WritableStream<Uint8Array>({ write: (part) => void parts.push(part) });
  await normaliseFile({ name, bytes: bytes() }, { out, model, ...options });
  return Buffer.concat(parts).toString();
}

Deno.test("a file is written back as it was saved, with the new column", async () => {
  const cases = [
    ["a.txt", "\ufeffee é\r\n\r\n ee\ree\n😀", "\ufeffemployee é\r\n\r\n employee\remployee\n😀"],
    ["a.txt", "", ""],
    [
      "a.csv",
      'id,text,day\r\n0042,"ee said ""no"",\nthen",2024-01-02\n"7",,\r\n\r\n8,ee',
      'id,text,day,text_normalised\r\n0042,"ee said ""no"",\nthen",2024-01-02,"employee said ""no"",\nthen"\n"7",,,\r\n\r\n8,ee,,employee',
    ],
    [
      "a.csv",
      '\ufeff"Text";cost\nee, hurt;1,5\n',
      '\ufeff"Text";cost;Text_normalised\nee, hurt;1,5;employee, hurt\n',
    ],
    ["a.csv", "Text,\n\nid, text \n1,ee,\n", "Text,\n\nid, text ,text_normalised\n1,ee,employee,\n"],
    ["a.csv", "text\nee, hurt\n", "text;text_normalised\nee, hurt;employee, hurt\n"],
    ["a.tsv", 'text\n"big" ee 6"\n', 'text\ttext_normalised\n"big" ee 6"\t"""big"" employee 6"""\n'],
    ["input", "id|text\n1|ee\n", "id|text|text_normalised\n1|ee|employee\n"],
    [
      "input",
      '\ufeff{"id": 12345678901234567890, "text": "ee"} \r\n\n{"text":null}\n{"id":1.0}',
      '\ufeff{"id": 12345678901234567890, "text": "ee","text_normalised":"employee"} \r\n\n{"text":null,"text_normalised":null}\n{"id":1.0}',
    ],
  ] as const;
  for (const [name, input, expected] of cases) {
    const column = name === "a.txt" ? undefined : "text";
    for (const step of [1, 1000]) assert.equal(await cleaned(name, input, { column }, step), expected);
  }
});

Deno.test("any table that a CSV package writes keeps its values", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'0,;\t" \n', "\r\n", "é"), maxLength: 6 }).map((text) =>
    `0${text}`
  );
  const rows = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 5 });
  const holds = fc.asyncProperty(rows, fc.constantFrom(",", ";", "\t"), async (rows, delimiter) => {
    const output = await cleaned("a.csv", Papa.unparse([["id", "text"], ...rows], { delimiter }), {
      column: "text",
    }, 7);
    const { data } = Papa.parse(output, { delimiter, newline: "\r\n" });
    assert.deepEqual(data.slice(1), rows.map(([id, text]) => [id, text, text]));
  });
  await fc.assert(holds, { seed: 1, numRuns: 100 });
});

Deno.test("no new cell of a CSV file is a formula", async () => {
  const output = await cleaned("a.csv", "text\n=1+1\n+a\n- ee\n@al\n-5\nzz\n", {
    column: "text",
    dictionary: [["zz", "=A1"]],
  });
  assert.deepEqual(output.split("\n").slice(1, -1), [
    "=1+1,'=1+1",
    "+a,'+a",
    "- ee,'- employee",
    "@al,'@al",
    "-5,-5",
    "zz,'=A1",
  ]);
});

Deno.test("another encoding is read when it is named", async () => {
  const latin = Buffer.from("café ee", "latin1"), wide = Buffer.from("café ee", "utf16le");
  assert.equal(await cleaned("a.txt", latin, { encoding: "windows-1252" }), "café employee");
  assert.equal(await cleaned("a.txt", wide, { encoding: "utf-16" }), "café employee");
  for (const bytes of [latin, wide, Buffer.from("ee fell", "utf16le")]) {
    await assert.rejects(cleaned("a.txt", bytes), /a\.txt: this is not UTF-8 text; .* --encoding/);
  }
  await assert.rejects(cleaned("a.txt", "a", { encoding: "klingon" }), /Unknown encoding "klingon"/);
});

Deno.test("bad input is refused with its place and cause, and the old output stays", async () => {
  using files = scratch();
  const cases: [string, string, RegExp][] = [
    [
      "a.csv",
      "Report, 2024\n\nid;note;day\n1;a, b;2\n",
      /no column "text"\. The columns are: "id", "note", "day"$/,
    ],
    ["a.csv", "id,kind\n1,text\n2,call\n", /no column "text"\. The columns are: "id", "kind"$/],
    ["a.csv", "text,text\na,b\n", /two columns are named "text"/],
    ["a.csv", "text,text_normalised\na,b\n", /already a column "text_normalised"/],
    ["a.csv", "id,text\n1,a\n2,b,c\n", /line 3: this row has 3 cells and the header has 2/],
    ["a.csv", 'id,text\n1,"a\n2,b\n', /line 2: a quote opens a cell here and is never closed/],
    ["a.csv", 'id,text\n1,"a\n2,"b"\n', /line 2: a quote opens a cell/],
    ["a.csv", `id,text\n1,"${`${"a".repeat(9999)}\n`.repeat(101)}`, /line 2: this row is over the limit/],
    ["a.csv", `id,text\n${"a".repeat(1_000_001)}`, /line 2: this line is over the limit of 1000000/],
    ["a.csv", "PK\x03\x04", /this is a workbook or an archive/],
    ["a.csv", "", /this file is empty/],
    ["a.jsonl", '{"id":1,"note":"a"}', /The columns are: "id", "note"/],
    ["a.jsonl", '{"text":"a"}\n{"text"\n', /line 2: expected JSON Lines/],
    ["a.jsonl", '{"text":["a"]}', /line 1: "text" holds a list/],
    ["a.xls", "a", /save it as xlsx or CSV/],
  ];
  const outputs = { out: files.write("out", "old"), edits: files.path("edits") };
  for (const [name, content, message] of cases) {
    await assert.rejects(normaliseFile(files.write(name, content), { column: "text", ...outputs }), message);
  }
  await assert.rejects(
    normaliseFile(files.write("a.csv", "id,text\n"), outputs),
    /--column\. The columns are: "id", "text"/,
  );
  const stopped = { ...outputs, monitor: { signal: AbortSignal.abort() } };
  await assert.rejects(normaliseFile(files.write("a.txt", "ee\n"), stopped), Stopped);
  assert.deepEqual([files.read("out"), files.list()], ["old", ["a.csv", "a.jsonl", "a.txt", "a.xls", "out"]]);
});

Deno.test("no input is overwritten", async () => {
  using files = scratch();
  const input = files.write("a.txt", "ee"), dictionary = files.write("d.csv", "a,b"), out = files.path("out");
  await Deno.symlink(input, files.path("link"));
  for (
    const options of [{ out: input }, { out: files.path("link") }, { out, edits: input }, {
      out: dictionary,
      dictionary,
    }]
  ) {
    await assert.rejects(normaliseFile(input, options), /this is an input too/);
  }
  await assert.rejects(normaliseFile(input, { out, edits: out }), /need a file each/);
  assert.equal(files.read("a.txt"), "ee");
});

Deno.test("an output that is a link is written through, and stays a link", async () => {
  using files = scratch();
  await Deno.symlink(files.write("target", "old"), files.path("link"));
  await normaliseFile(files.write("a.txt", "ee"), { model, out: files.path("link") });
  assert.deepEqual([files.read("target"), Deno.lstatSync(files.path("link")).isSymlink], ["employee", true]);
});

Deno.test("the edits and the summary say what was done", async () => {
  using files = scratch();
  const input = files.write("a.csv", 'Title\nid,text\n1,fine\n2,"ee\nHyd qzvrk"\n3,hyd qzvrk\n');
  const options = { column: "text", out: files.path("out.csv"), edits: files.path("edits.jsonl") };
  const summary = await normaliseFile(input, {
    ...options,
    dictionary: [["hyd", "hydraulic"]],
    protect: ["ee"],
  });
  const edit = { confidence: 1, source: "dictionary" };
  assert.deepEqual(files.read("edits.jsonl").trim().split("\n").map((line) => JSON.parse(line)), [
    { row: 2, start: 3, end: 6, from: "Hyd", to: "Hydraulic", ...edit },
    { row: 3, start: 0, end: 3, from: "hyd", to: "hydraulic", ...edit },
  ]);
  assert.deepEqual(summary, {
    texts: 3,
    changedTexts: 2,
    edits: 2,
    commonestEdits: [{ from: "hyd", to: "hydraulic", count: 2 }],
    commonestUnknown: [{ word: "qzvrk", count: 2 }],
  });
});

Deno.test("output starts before the input ends", async () => {
  const events: string[] = [];
  async function* bytes() {
    for (let i = 0; i < 2; i++) {
      events.push("read");
      yield Buffer.from("text\n".repeat(500));
    }
  }
  const out = new WritableStream({ write: () => void events.push("written") });
  await normaliseFile({ name: "a.csv", bytes: bytes() }, { column: "text", out });
  assert.deepEqual(events, ["read", "written", "read", "written"]);
});

Deno.test("a workbook gains a column, and every other cell and part stays", async () => {
  using files = scratch();
  // Another program wrote this: a title, a date, a formula, rich text and a stray cell, on the second of two sheets.
  const parts = {
    ...unzipSync(await Deno.readFile(projectPath("tests/fixtures/log.xlsx"))),
    "xl/extra.xml": strToU8("<chart/>"),
  };
  const input = files.write("a.xlsx", zipSync(parts)),
    out = files.path("b.xlsx"),
    edits = files.path("edits");
  await normaliseFile(input, { column: "text", out, edits, protect: ["&", "co"] });

  const rows = [...(await Workbook.open(fileSource(out))).rows("Log")];
  assert.deepEqual(rows.map(valuesOf), [
    ["March log"],
    ["id", "Text", "day", "", "Text_normalised"],
    ["0042", "ee <b> & co\nfell _x0041_", "45293", "", "employee <b> & co\nfell _x0041_"],
    ["2", "=ee+1", "4", "", "=employee+1"],
    ["3", "ee", "", "stray", "employee"],
    ["4", "45293", "", "", "45293"],
    ["5"],
  ]);
  assert.deepEqual(rows[5].cells[4], rows[5].cells[1], "a date stays a date");
  assert.deepEqual(files.read("edits").match(/"row":\d+/g), ['"row":1', '"row":2', '"row":3']);
  const written = unzipSync(await Deno.readFile(out)), changed = "xl/worksheets/sheet2.xml";
  assert.deepEqual({ ...written, [changed]: 0 }, { ...parts, [changed]: 0 });
  assert.match(strFromU8(written[changed]!), /<dimension ref="A1:E8".*fell _x005F_x0041_/s);
  assert.match(strFromU8(written[changed]!), /<f>A5\*2<\/f><v>4<\/v>/);

  await assert.rejects(
    normaliseFile(input, { column: "note", out }),
    /The columns are: "kept", "id", "Text", "day"/,
  );
  await assert.rejects(
    normaliseFile(input, { column: "text", out, sheet: "x" }),
    /The sheets are: "Notes", "Log"/,
  );
  await assert.rejects(normaliseFile(input, { column: "text", out: files.path("b.csv") }), /ends in \.xlsx/);
  await assert.rejects(
    normaliseFile(files.write("c.xlsx", "id,text"), { column: "text", out }),
    /not an xlsx workbook/,
  );
  await Deno.copyFile(projectPath("tests/fixtures/two_logs.xlsx"), input);
  await assert.rejects(normaliseFile(input, { column: "text", out }), /"Log", "April" each have this column/);
  assert.equal((await normaliseFile(input, { column: "text", out, sheet: "april" })).texts, 0);
});

Deno.test("any text comes back from a new workbook as it was written", async () => {
  const unit = fc.constantFrom(...'a=<&" \t\n\r\0\x1b\uffff😀', "_x000D_", "]]>");
  const columns = ["a", "b"].map((heading) => ({ heading, width: 10, isText: true }));
  const rows = fc.array(fc.tuple(fc.integer(), fc.string({ unit, maxLength: 6 })), { maxLength: 5 });
  const holds = fc.asyncProperty(rows, async (rows) => {
    const bytes = newWorkbook("a.xlsx", { name: "R&D", columns, rows: rows.map((cells) => ({ cells })) });
    const read = [...(await Workbook.open(sourceOf(bytes, "a.xlsx"))).rows("R&D")].map(valuesOf);
    assert.deepEqual(read, [["a", "b"], ...rows.map((cells) => cells.map(String))]);
  });
  await fc.assert(holds, { seed: 1, numRuns: 50 });
  const rowTooLong = { name: "a", columns, rows: [{ cells: [1, "a".repeat(32_768)] }] };
  assert.throws(() => newWorkbook("a.xlsx", rowTooLong), /a\.xlsx, row 2: .* limit of 32767/);
});

Deno.test("the header is found under a title that holds its name, and under headings of groups", async () => {
  const tops = [
    ["Report:,Text,\n,,\n", "id,day,text\n1,2024-01-05,ee"],
    ["Report:,Text\n", "id,text\n1,ee"],
    ["Record,When,What\n", "id,day,text\n1,5/1,ee"],
    ["Record,Record,Text\n", "who,site,text\nal,north,ee"],
    ["Who,What\n", "name,text\nal,the ee"],
    ["Who,What\n", "name,text\nal,ee"],
    ["Cost,What\n", "2023,text\n15,the ee"],
    ["", "id,text\n\n1,text\n2,ee"],
  ];
  const notices = [],
    options = { column: "text", monitor: { notice: (message) => void notices.push(message) } };
  for (const [top, table] of tops) {
    const output = await cleaned("a.csv", top + table, options);
    assert.ok(
      output.startsWith(`${top}${table.split("\n")[0]},text_normalised\n`) && output.endsWith("employee"),
      output,
    );
  }
  assert.deepEqual(notices, []);
  const rivals = [
    ["Report,Text\n\nid,text\n1,ee", 3, 3],
    ["Field,Text,Site,North\n\nid,text\n1,ee", 3, 3],
    ["Key,Text\nid,text\n1,ee", 2, 2],
    ["id,text\n1,ee\n\nkey,text\n2,ee", 4, 1],
  ];
  for (const [input, other, taken] of rivals) {
    assert.match((await cleaned("a.csv", input, options)).split("\n")[taken - 1], /_normalised$/);
    assert.match(notices.pop(), RegExp(`rows 1 and ${other} could each be the header, and row ${taken} was`));
  }
  await assert.rejects(cleaned("a.csv", "id,kind\n1,text\n2,the ee", options), /no column "text"/);
});

Deno.test("UTF-16 with the other order of bytes is refused, with the encoding that reads it", async () => {
  for (const text of ["\ufeffee fell", "ee fell"]) {
    const little = Buffer.from(text, "utf16le"), big = Buffer.from(little).swap16();
    await assert.rejects(cleaned("a.txt", big, { encoding: "utf-16" }), /give --encoding utf-16be/);
    await assert.rejects(cleaned("a.txt", little, { encoding: "utf-16be" }), /give --encoding utf-16le/);
    assert.equal(await cleaned("a.txt", big, { encoding: "utf-16be" }), text.replace("ee", "employee"));
  }
});

Deno.test("a file that is not text gets advice that fits it, as an input and as a dictionary", async () => {
  const kinds = [
    [gzipSync(strToU8("text\nee")), /compressed with gzip; unpack it first/],
    [Buffer.from("PAR1\x15\x04\x15", "latin1"), /a Parquet file; export it as CSV/],
    [Buffer.from("d0cf11e0a1b11ae1", "hex"), /an old Office file, or one with a password/],
  ];
  for (const [bytes, advice] of kinds) {
    for (const name of ["a.csv.gz", "a.csv", "a.xlsx"]) {
      await assert.rejects(cleaned(name, bytes, { column: "text", encoding: "latin1" }), advice);
    }
    await assert.rejects(cleaned("a.txt", "ee", { dictionary: bytes }), advice);
  }
  await assert.rejects(cleaned("a.xlsx", "", { column: "text" }), /this file is empty/);
  assert.equal(await cleaned("a.txt", "PAR1 ee"), "PAR1 employee");
});

Deno.test("a dictionary's header may be in the user's own words", async () => {
  const cases = [
    ["term,replacement\nzz,valve", "term valve word"],
    ["Our terms\nShort form;Meaning;Notes\nzz;valve;new", "term valve word"],
    ["Correction,Abbreviation\nvalve,zz", "term valve word"],
    ["term,terminal\nzz,valve", "terminal valve word"],
    ["zz,valve\nword,label", "term valve label"],
  ];
  for (const [dictionary, expected] of cases) {
    assert.equal(await cleaned("a.txt", "term zz word", { dictionary: strToU8(dictionary) }), expected);
  }
});
