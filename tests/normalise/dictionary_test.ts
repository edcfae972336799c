import assert from "node:assert/strict";
import { type Pair, pairsIn } from "../../lib/files/list_formats.ts";
import { newWorkbook } from "../../lib/files/new_workbook.ts";
import { pluralOf, singularOf } from "../../lib/files/plural.ts";
import { sourceOf } from "../../lib/files/source.ts";
import { mergeDictionaries } from "../../lib/normalise/dictionary.ts";
import { loadCleaner } from "../../lib/normalise/mod.ts";
import { check, table } from "./stand_ins.ts";

const model = table({});
const read = (content: string | Uint8Array, name = "a.csv"): Promise<Pair[]> =>
  pairsIn(sourceOf(typeof content === "string" ? new TextEncoder().encode(content) : content, name));

function workbookOf(headings: string[], rows: (string | number)[][]): Uint8Array {
  const columns = headings.map((heading) => ({ heading, width: 9, isText: false }));
  return newWorkbook("a.xlsx", { name: "a", columns, rows: rows.map((cells) => ({ cells })) });
}

Deno.test("<n> stands for any number, and the replacement gets it back", () =>
  check([
    ["20YOM fell", "20 YEAR OLD MALE fell"],
    ["a 7yom, a 1.5yom's toy", "a 7 year old male, a 1.5 year old male's toy"],
    ["3/8in and 3-4in and 1,200in", "3/8 inch and 3-4 inch and 1,200 inch"],
    ["a 2x40 beam", "a 2 by 40 beam"],
    ["at pos  12.", "at position 12."],
    ["5m2 and 5m3", "5 square metres and 5m3"],
    "yom, 20 yom, a20yom, 20yoms, cv-20yom, http://a.org/20yom",
  ], {
    model,
    dictionary: [
      ["<n>yom", "<n> year old male"],
      ["<N>in", "<N> inch"],
      ["<n>x<n>", "<n> by <n>"],
      ["pos <n>", "position <n>"],
      ["<n>m2", "<n> square metres"],
    ],
  }));

Deno.test("a number that is written out wins over <n>, and a pattern paired with itself keeps the model off", async () => {
  await check([["1ft or 2ft", "1 foot or 2 feet"], "4WD"], {
    model: table({ "4wd": "4 wheel drive" }),
    dictionary: [["<n>ft", "<n> feet"], ["1ft", "1 foot"], ["<n>wd", "<n>wd"]],
  });
  await assert.rejects(
    loadCleaner({ model, dictionary: [["<n>m", "<n> metres"], ["<n>m", "<n> miles"]] }),
    /gives both "<n> metres" and "<n> miles"/,
  );
});

Deno.test("a term's variants take its answer, each in its form", async () => {
  const text = "from,to,Same answer for\nfb,foreign body,fbb; fbs (plural); <n>fb (<n> *); lac\n" +
    'lac,laceration,"lacc, lacs (Plural)"\nudq,udq,udqq; udqs (plural)\n';
  await check([
    ["fbb, FBS, 2fb", "foreign body, FOREIGN BODIES, 2 foreign body"],
    ["lac lacc lacs", "laceration laceration lacerations"],
    ["udqq udqs", "udq udqs"],
  ], { model, dictionary: await read(text) });
  assert.deepEqual(
    ["point of derailment", "box", "day", "foot", "pounds", "foreman", "diagnosis"].map(pluralOf),
    ["points of derailment", "boxes", "days", "feet", "pounds", "foremen", "diagnoses"],
  );
  assert.deepEqual(
    ["square feet", "inches", "gallons per minute", "miles an hour", "Celsius", "gas"].map(singularOf),
    ["square foot", "inch", "gallon per minute", "mile an hour", "Celsius", "gas"],
  );
});

Deno.test("a dictionary with no column of variants means its pairs, and nothing more", async () => {
  const dictionary = await read("from,to,variants\nscrbr,scrubber,scrb\nnum,<n>,\nneg,'-ve,\n");
  assert.deepEqual(dictionary, [["scrbr", "scrubber"], ["num", "<n>"], ["neg", "'-ve"]]);
  await check([["scrbr scrbrs scrbrr scrb num", "scrubber scrbrs scrbrr scrb <n>"]], { model, dictionary });
});

Deno.test("an empty answer deletes its term in a plain dictionary, and is no answer in a table of terms", async () => {
  assert.deepEqual(await read("from,to,count\num,,4\n"), [["um", ""]]);
  const table = "from,to,count,same answer for\nlac,,9,lacc\num,(Delete),4,umm\nTotal,,13,\n";
  assert.deepEqual(await read(table), [["um", ""], ["umm", ""]]);
});

Deno.test("a workbook is a dictionary, with or without a header", async () => {
  const pairs = [["hyd", "hydraulic"], ["um", ""], ["doz", "12"]];
  const rows = [["hyd ", "hydraulic", "a note"], [], ["um"], ["doz", 12]];
  assert.deepEqual(await read(workbookOf(["Our terms"], [["From", "To"], ...rows]), "a.xlsx"), pairs);
  assert.deepEqual(await read(workbookOf(["hyd", "hydraulic"], []), "the dictionary"), pairs.slice(0, 1));
  await assert.rejects(
    read(workbookOf(["hyd"], [["elec"]]), "a.xlsx"),
    /a\.xlsx, row 1: expected two columns/,
  );
});

Deno.test("a term is found though a NUL, a colour code or a space with no width came with it", async () => {
  const text =
    "\x1b[1mfrom\x1b[0m,to\n\x1b[01;31m\x1b[Khyd\x1b[m\x1b[K,hydraulic\x1b[0m\nel\0ec,electric\0\n" +
    "\u200b<n>yo,<n> year old\nUDE\0,UDE\n\x07,\n\0\0\n";
  await check([
    ["hyd elec 4yo", "hydraulic electric 4 year old"],
    ["el\0ec \x07", "electric"],
    "from ude Zq",
  ], { model: table({ ude: "dude", zq: "valve" }), dictionary: await read(text), protect: ["\x1b[31mZq\0"] });
  await check([["hyd", "hydraulic"]], {
    model,
    dictionary: [[["hyd", "hydrant"]], [["hyd\0", "hydraulic"]]],
  });
});

Deno.test("of several dictionaries the later wins, in any letter case", () => {
  assert.deepEqual(
    mergeDictionaries([[["PT", "point"], ["hyd", "hydraulic"], ["<N>M", "<n> miles"]], [["pt", "patient"], [
      "<n>m",
      "<n> metres",
    ]]]),
    [["hyd", "hydraulic"], ["pt", "patient"], ["<n>m", "<n> metres"]],
  );
});
