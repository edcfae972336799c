import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { fileSource } from "../../lib/files/file_source.ts";
import { newWorkbook } from "../../lib/files/new_workbook.ts";
import { surveyFile } from "../../lib/files/survey.ts";
import { textsOf } from "../../lib/files/texts.ts";
import { LEARNED_CHARACTERS } from "../../lib/normalise/cleaner.ts";
import * as inMemory from "../../lib/normalise/in_memory.ts";
import { normaliseFile } from "../../lib/normalise/light.ts";
import { scratch } from "../scratch.ts";
import { table } from "./stand_ins.ts";

const model = table({ qzv: "valve" });
const fileOf = (name, text) => ({ name, bytes: typeof text === "string" ? Buffer.from(text) : text });
const pipeOf = (name, ...pieces) => ({
  name,
  bytes: ReadableStream.from(pieces.map((text) => Buffer.from(text))),
});
const linesIn = (text) => text.split("\n").filter(Boolean).map((line) => JSON.parse(line));

/** A model that corrects nothing until it has learned, and notes what it learned from. */
function learner() {
  const lessons = [];
  const learn = (texts) => Promise.resolve(model).finally(() => lessons.push([...texts]));
  return { lessons, model: { ...table({}), learn } };
}

async function cleaned(input, options = {}) {
  const parts = { out: [], edits: [] },
    into = (list) => new WritableStream({ write: (part) => void list.push(part) });
  const summary = await inMemory.normaliseFile(input, {
    model,
    out: into(parts.out),
    edits: into(parts.edits),
    ...options,
  });
  return {
    summary,
    out: Buffer.concat(parts.out).toString(),
    edits: linesIn(Buffer.concat(parts.edits).toString()),
  };
}

Deno.test("a file is learned from and a pipe is not, unless `learn` says otherwise", async () => {
  const cases = [[fileOf, undefined, true], [fileOf, false, false], [pipeOf, undefined, false], [
    pipeOf,
    true,
    true,
  ]];
  for (const [inputOf, learn, isLearned] of cases) {
    const { lessons, model } = learner();
    const { out } = await cleaned(inputOf("a.txt", "qzv\nnew qzv\n"), { model, learn });
    deepEqual(
      [out, lessons],
      isLearned ? ["valve\nnew valve\n", [["qzv", "new qzv"]]] : ["qzv\nnew qzv\n", []],
    );
  }
  await rejects(cleaned(fileOf("a.txt", "qzv"), { learn: true }), /This model can't learn/);
});

Deno.test("only the first texts are learned from, and a pipe loses nothing while it waits", async () => {
  const line = `qzv${" ".repeat(99_996)}\n`, count = LEARNED_CHARACTERS / line.length;
  const { lessons, model } = learner(), lines = Array(count + 5).fill(line);
  const { out } = await cleaned(pipeOf("a.txt", ...lines), { model, learn: true });
  deepEqual([lessons.length, lessons[0].length], [1, count]);
  ok(out === lines.join("").replaceAll("qzv", "valve"));
});

Deno.test("`textsOf` gives what cleaning learns from, in its order", async () => {
  using files = scratch();
  const columns = ["a", "b"].map((heading) => ({ heading, width: 9, isText: true }));
  const paths = [
    files.write("x.csv", "a,b\n1 a,1 b\n,2 b\n"),
    files.write("y.jsonl", '{"a":"3 a","b":"3 b"}\n{"a":"4 a","b":null}\n'),
    files.write("z.xlsx", newWorkbook("z.xlsx", { name: "Log", columns, rows: [{ cells: ["5 a", "5 b"] }] })),
  ];
  const { lessons, model } = learner(), column = ["b", "A"];
  await normaliseFile(paths, { model, column, sheet: "Log", out: files.path("clean") });
  const texts = await textsOf(paths.map(fileSource), { column });
  deepEqual(lessons, [["1 b", "1 a", "2 b", "", "3 b", "3 a", "4 a", "5 b", "5 a"]]);
  deepEqual(texts.map(({ text }) => text), lessons[0]);
  deepEqual(texts[6], { file: paths[1], row: 2, column: "a", text: "4 a" });
});

Deno.test("each of several columns gains its own, or is cleaned in its place", async () => {
  const cases = [
    [
      "a.csv",
      'Log,\r\nWhat,When,How\r\nid,a,b\r\n1,"qzv",a qzv\r\n\r\n2,"fine"\r\n3,- qzv,=1',
      'Log,\r\nWhat,When,How\r\nid,a,b,a_normalised,b_normalised\r\n1,"qzv",a qzv,valve,a valve\r\n\r\n2,"fine",,fine,\r\n' +
      "3,- qzv,=1,'- valve,'=1",
      'Log,\r\nWhat,When,How\r\nid,a,b\r\n1,"valve",a valve\r\n\r\n2,"fine"\r\n3,- valve,=1',
    ],
    [
      "a.jsonl",
      '{"x":{"a":"qzv"}, "a" : "qzv", "n":1.0,"b":"\\u00e9"}\n{"b":7}\n',
      '{"x":{"a":"qzv"}, "a" : "qzv", "n":1.0,"b":"\\u00e9","a_normalised":"valve","b_normalised":"é"}\n{"b":7,"b_normalised":7}\n',
      '{"x":{"a":"qzv"}, "a" : "valve", "n":1.0,"b":"\\u00e9"}\n{"b":7}\n',
    ],
  ];
  for (const [name, input, beside, inPlace] of cases) {
    equal((await cleaned(fileOf(name, input), { column: ["a", "b", "A"] })).out, beside);
    equal((await cleaned(fileOf(name, input), { column: ["a", "b"], inColumn: true })).out, inPlace);
    await rejects(
      cleaned(fileOf(name, input), { column: ["a", "c"] }),
      /there is no column "c"\. The columns are: .*"a"/,
    );
  }
  const options = { column: "a", inColumn: true, dictionary: [["x", "=A1"], ["y", ""], ["z", "1,2"]] };
  equal((await cleaned(fileOf("a.csv", "a\nx\ny\nz\n"), options)).out, `a\n'=A1\n""\n"1,2"\n`);
});

Deno.test("cleaning a JSON key in its place changes that value alone", async () => {
  const holds = fc.asyncProperty(fc.jsonValue(), fc.jsonValue(), fc.string(), async (before, after, key) => {
    const record = { [`${key}0`]: before, text: "qzv", [`${key}1`]: { text: "qzv", after } };
    const { out } = await cleaned(fileOf("a.jsonl", JSON.stringify(record)), {
      column: "text",
      inColumn: true,
    });
    equal(out, JSON.stringify({ ...record, text: "valve" }));
  });
  await fc.assert(holds, { seed: 1, numRuns: 100 });
});

Deno.test("JSON Lines may have Python's NaN and Infinity, which stay as written", async () => {
  const input = '{"n": -Infinity, "a": "NaN qzv"}\n{"a": NaN}\n';
  equal(
    (await cleaned(fileOf("a.jsonl", input), { column: "a" })).out,
    '{"n": -Infinity, "a": "NaN qzv","a_normalised":"NaN valve"}\n{"a": NaN,"a_normalised":null}\n',
  );
  const inPlace = await cleaned(fileOf("a.jsonl", input), { column: "a", inColumn: true });
  equal(inPlace.out, input.replace("qzv", "valve"));
});

Deno.test("an edit names its column and its file only where there are several", async () => {
  using files = scratch();
  const edit = { start: 0, end: 3, from: "qzv", to: "valve", confidence: 0.6, source: "test" };
  const a = files.write("a.csv", "x,y\nok,qzv\n"), b = files.write("b.csv", "y;x\nok;qzv\n");
  deepEqual((await cleaned(fileSource(a), { column: ["y"] })).edits, [{ row: 1, ...edit }]);
  const options = { model, column: ["x", "y"], out: files.path("clean"), edits: files.path("edits") };
  const { texts, edits } = await normaliseFile([a, b], options);
  deepEqual([texts, edits], [4, 2]);
  deepEqual(linesIn(files.read("edits")), [{ file: a, row: 1, column: "y", ...edit }, {
    file: b,
    row: 1,
    column: "x",
    ...edit,
  }]);
  equal(files.read("clean/b.csv"), "y;x;x_normalised;y_normalised\nok;qzv;valve;ok\n");
});

Deno.test("of several files all are written or none, and none over an input or each other", async () => {
  using files = scratch();
  const a = files.write("a.csv", "text\nqzv\n"),
    options = { model, column: "text", out: files.path("clean") };
  await Deno.mkdir(files.path("other"));
  const late = files.write("late.csv", `id,text\n${"1,a\n".repeat(20_000)}2,a,b\n`);
  const cases = [
    [[a, late], {}, /late\.csv, line 20002/],
    [[a, files.write("b.csv", "note\nqzv\n")], {}, /b\.csv: there is no column "text"/],
    [[a, files.path("none.csv")], {}, /none\.csv: no such file/],
    [[a, files.write("other/A.csv", "text\n")], {}, /would have one name/],
    [[a, late], { out: files.folder }, /this is an input too/],
    [[a, late], { out: files.path("all.csv") }, /--out names a folder/],
    [[a, late], { edits: files.path("clean/a.csv") }, /need a file each/],
    [[a, late], { out: new WritableStream() }, /Give --out a folder/],
    [[], {}, /list of files is empty/],
  ];
  for (const [inputs, more, message] of cases) {
    await rejects(normaliseFile(inputs, { ...options, ...more }), message);
  }
  deepEqual([...Deno.readDirSync(options.out)], []);
  await normaliseFile(a, options);
  equal(files.read("clean/a.csv"), "text,text_normalised\nqzv,valve\n");
});

Deno.test("several text files follow each other in one stream", async () => {
  const inputs = ["\ufeffqzv", "", "\ufeffa qzv\r\n", "qzv"].map((text, i) => fileOf(`${i}.txt`, text));
  equal((await cleaned(inputs)).out, "\ufeffvalve\na valve\r\nvalve");
});

Deno.test("of several dictionaries the later wins, whatever their form, and every protect list holds", async () => {
  using files = scratch();
  const dictionary = [
    files.write("old.csv", "aa,one\nBB,two\ncc,three"),
    [["bb", "deux"]],
    [],
    Buffer.from("cc,trois"),
  ];
  const input = files.write("a.txt", "aa BB cc Aa qzv"), out = files.path("b.txt");
  await normaliseFile(input, { model, out, dictionary, protect: ["Aa", Buffer.from("qzv")] });
  equal(files.read("b.txt"), "one DEUX trois Aa qzv");
  await rejects(normaliseFile(input, { model, out: dictionary[0], dictionary }), /this is an input too/);
});

Deno.test("a survey lists the columns, and finds those of running text", async () => {
  const rows = [
    "1;2024-01-05;North pit;Ee fell off a ladder;sent him home",
    "2;2024-01-06;North pit;belt torn at the tail;put in new belt",
  ];
  for (
    const top of ["", "March log;;;;\n\n", "Record;Record;Place;Story;Story\n", "Key;When;Where;What;Then\n"]
  ) {
    const { format, sheets } = await surveyFile(
      fileOf("a.csv", `${top}id;day;site;text;action\n${rows.join("\n")}`),
    );
    deepEqual([format, sheets[0].likely], ["table", ["text", "action"]]);
    deepEqual(sheets[0].columns[2], { name: "site", samples: ["North pit"] });
  }
  const book = await surveyFile(fileSource(new URL("../fixtures/log.xlsx", import.meta.url).pathname));
  deepEqual([book.sheets.map(({ name }) => name), book.sheets[1].likely], [["Notes", "Log"], ["Text"]]);
  const records = await surveyFile(Buffer.from('{"id":1,"tags":[]}\n{"note":"a bad leak"}'));
  deepEqual([records.format, records.sheets[0].likely], ["json-lines", ["note"]]);
  // pandas leaves the index unnamed.
  const indexed = await surveyFile(fileOf("a.csv", ",id,text\n0,17,a bad leak\n1,18,pump is hot\n"));
  match(indexed.sheets[0].columns.map(({ name }) => name).join(), /^id,text$/);
  match((await surveyFile(fileOf("a.txt", "a, b\n"))).format, /^text$/);
  await rejects(surveyFile(fileOf("a.csv", "\n")), /this file is empty/);
});
