import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { sourceOf } from "../../lib/files/source.ts";
import { Workbook } from "../../lib/files/workbook.ts";
import { valuesOf } from "../../lib/files/workbook_column.ts";
import { normaliseFile } from "../../lib/normalise/mod.ts";
import { table as modelOf } from "./stand_ins.ts";

const model = modelOf({ ee: "employee" });
const SHEET = "xl/worksheets/sheet1.xml", TABLE = "xl/tables/table1.xml";
const links = (kind, target) =>
  `<Relationships><Relationship Id="r1" Type="http://example.org/${kind}" Target="${target}"/></Relationships>`;

/** A sheet's rows. A cell is a text, or a function of its reference that gives its XML. */
function sheetData(rows) {
  const cell = (value, at) =>
    typeof value === "function" ? value(at) : `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const each = rows.map((cells, r) =>
    `<row r="${r + 1}">${cells.map((value, c) => cell(value, "ABCDEF"[c] + (r + 1))).join("")}</row>`
  );
  return `<sheetData>${each.join("")}</sheetData>`;
}
const styled = (at) => `<c r="${at}" s="1"/>`, absent = () => "";
const LOG = [["id", "text"], ["1", "ee fell"]];

function book(sheet, { names = "", table = "" } = {}) {
  return {
    "_rels/.rels": links("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": `<workbook><sheets><sheet name="Log" r:id="r1"/></sheets>${names}</workbook>`,
    "xl/_rels/workbook.xml.rels": links("worksheet", "worksheets/sheet1.xml"),
    [SHEET]: `<worksheet>${sheet}</worksheet>`,
    ...table &&
      { "xl/worksheets/_rels/sheet1.xml.rels": links("table", "../tables/table1.xml"), [TABLE]: table },
  };
}

async function cleaned(parts, options = {}) {
  const bytes = zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
  const pieces = [], notices = [], out = new WritableStream({ write: (piece) => void pieces.push(piece) });
  const monitor = { notice: (message) => void notices.push(message) };
  await normaliseFile({ name: "a.xlsx", bytes }, { column: "text", out, model, monitor, ...options });
  const written = Buffer.concat(pieces), unpacked = unzipSync(written);
  deepEqual(Object.keys(unpacked), Object.keys(parts));
  const rows = [...(await Workbook.open(sourceOf(written, "b.xlsx"))).rows("Log")];
  const xml = (name = SHEET) => strFromU8(unpacked[name]);
  return { notices, xml, rows: rows.map((row) => valuesOf(row).join("|").replace(/\|+$/, "")) };
}
const RIGHT = ["id|text|text_normalised", "1|ee fell|employee fell"];

Deno.test("the new column follows the last content, in order among cells that have only a style", async () => {
  const { rows, xml } = await cleaned(
    book(sheetData([[...LOG[0], styled, styled], [...LOG[1], absent, absent, " "]])),
  );
  deepEqual(rows, [RIGHT[0], `${RIGHT[1]}|| `]);
  deepEqual(xml().match(/(?<=<c r=")\w+/g), ["A1", "B1", "C1", "D1", "A2", "B2", "C2", "E2"]);

  const formula = (at) => `<c r="${at}" t="str"><f>""</f><v></v></c>`;
  const beside = await cleaned(book(sheetData([LOG[0], [...LOG[1], formula]])));
  equal(beside.rows[1], "1|ee fell||employee fell");
  const merged = await cleaned(book(`${sheetData(LOG)}<mergeCells><mergeCell ref="B2:D2"/></mergeCells>`));
  equal(merged.rows[1], "1|ee fell|||employee fell");
  const title = `${sheetData([["March"], ...LOG])}<mergeCells><mergeCell ref="A1:F1"/></mergeCells>`;
  deepEqual((await cleaned(book(title))).rows.slice(1), RIGHT);
});

Deno.test("the new column can be seen, and is as wide as the text's", async () => {
  const own = (width) => `<col min="3" max="3" width="${width}" customWidth="1"/>`;
  const cases = [
    ["", own(40)],
    ['<cols><col min="3" max="16384" hidden="1"/></cols>', `${own(40)}<col min="4" max="16384" hidden="1"/>`],
    [
      '<cols><col min="1" max="5" width="9"></col></cols>',
      `<col min="1" max="2" width="9"/>${own(9)}<col min="4" max="5" width="9"/>`,
    ],
    ['<cols><col min="2" max="3" width="0"/></cols>', `<col min="2" max="2" width="0"/>${own(40)}`],
  ];
  for (const [before, after] of cases) {
    equal(
      /<cols>(.*)<\/cols><sheetData>/.exec((await cleaned(book(before + sheetData(LOG)))).xml())[1],
      after,
    );
  }
});

Deno.test("a filter and a Table take in the new column, or a notice says why not", async () => {
  const name = (sheet, last) =>
    `<definedName name="_xlnm._FilterDatabase" localSheetId="${sheet}">'Log'!$A$1:$${last}$2</definedName>`;
  const filtered = await cleaned(
    book(`${sheetData(LOG)}<autoFilter ref="A1:B2"/>`, { names: name(0, "B") + name(1, "B") }),
  );
  match(filtered.xml(), /<autoFilter ref="A1:C2"\/>/);
  equal(/<definedName.*Name>/.exec(filtered.xml("xl/workbook.xml"))[0], name(0, "C") + name(1, "B"));
  match((await cleaned(book(`${sheetData(LOG)}<autoFilter ref="A1:F2"/>`))).xml(), /ref="A1:F2"/);

  const tableOf = (range, count, more = "") =>
    `<table displayName="Reports" ref="${range}"><autoFilter ref="${range}"/><tableColumns count="${count}">` +
    `<tableColumn id="7" name="id"/><tableColumn id="2" name="text"/>${more}</tableColumns></table>`;
  const table = tableOf("A1:B2", 2), grown = await cleaned(book(sheetData(LOG), { table }));
  equal(grown.xml(TABLE), tableOf("A1:C2", 3, '<tableColumn id="8" name="text_normalised"/>'));
  deepEqual(grown.notices, []);
  const hemmed = await cleaned(book(sheetData([LOG[0], [...LOG[1], "a note"]]), { table }));
  equal(hemmed.xml(TABLE), table);
  match(hemmed.notices.join(), /outside the Table "Reports", since other cells stand beside it/);
  const roomy = await cleaned(book(sheetData([LOG[0], [...LOG[1], absent, absent, "a note"]]), { table }));
  deepEqual([roomy.rows, roomy.xml(TABLE)], [[RIGHT[0], `${RIGHT[1]}||a note`], grown.xml(TABLE)]);
  match((await cleaned(book(`${sheetData(LOG)}<autoFilter ref="A1:A2"/>`))).xml(), /ref="A1:C2"/);
  match((await cleaned(book(`${sheetData(LOG)}<autoFilter ref="A7:A9"/>`))).xml(), /ref="A7:A9"/);
});

Deno.test("a Table's row of totals is not cleaned", async () => {
  const table = '<table ref="A1:B3" totalsRowCount="1"><tableColumns count="2"></tableColumns></table>';
  const parts = book(sheetData([...LOG, ["1", "all ee"]]), { table });
  equal((await cleaned(parts)).rows[2], "1|all ee");
  deepEqual((await cleaned(parts, { inColumn: true })).rows.slice(1), ["1|employee fell", "1|all ee"]);
});

Deno.test("formulas with no saved value are counted in a notice", async () => {
  const formulas = [
    "><f>A2</f><v/>",
    "><f>A2</f>",
    ' t="str"><f>""</f><v></v>',
    ' t="str"><f>A2</f><v>ee</v>',
  ];
  const { notices, rows } = await cleaned(
    book(sheetData([LOG[0], ...formulas.map((rest) => ["1", (at) => `<c r="${at}"${rest}</c>`])])),
  );
  match(notices.join(), /^a\.xlsx: 2 formulas have no saved value, and were not cleaned/);
  equal(rows.at(-1), "1|ee|employee");

  const zero = sheetData([LOG[0], ["1", (at) => `<c r="${at}"><f>A2</f><v>0</v></c>`]]);
  const placeholder = await cleaned(book(zero, { names: '<calcPr fullCalcOnLoad="1"/>' }));
  match(placeholder.notices.join(), /1 formula has no saved value/);
  deepEqual([placeholder.rows[1], (await cleaned(book(zero))).rows[1]], ["1|0", "1|0|0"]);
});

Deno.test("a workbook's parts are found by their links, whatever their names and prefixes", async () => {
  const usual = book(sheetData(LOG));
  const { rows, xml } = await cleaned({
    "_rels/.rels": links("officeDocument", "/Book/main2.xml"),
    "book/main2.xml": usual["xl/workbook.xml"],
    "book/_rels/main2.xml.rels": links("worksheet", "../data/My%20Sheet.xml"),
    "data\\my sheet.xml": usual[SHEET].replace(/<\/?/g, "$&x:"),
  });
  deepEqual(rows, RIGHT);
  doesNotMatch(xml("data\\my sheet.xml"), /<(?!\/?x:)/);
});

const TWO = [["a", "id", "b"], ["ee sat", "1", "ee fell"], [absent, "2", "the ee"], ["fine", "3", absent]];
const BOTH = { column: ["b", "a"] };

Deno.test("several new columns follow the last content, can be seen, and join the filter and the Table", async () => {
  const groups = ["What", "Record", "What"], hidden = '<cols><col min="4" max="16384" hidden="1"/></cols>';
  const styles = [[styled, styled, styled], [absent, styled], [styled], [styled, absent, styled]];
  const data = sheetData([groups, ...TWO.map((cells, i) => [...cells, ...styles[i]])]);
  const table =
    '<table ref="A2:C5"><tableColumns count="3"><tableColumn id="3" name="b"/></tableColumns></table>';
  const { rows, xml } = await cleaned(book(`${hidden}${data}<autoFilter ref="A2:D5"/>`, { table }), BOTH);
  deepEqual(rows.slice(1), [
    "a|id|b|b_normalised|a_normalised",
    "ee sat|1|ee fell|employee fell|employee sat",
    "|2|the ee|the employee",
    "fine|3|||fine",
  ]);
  equal(xml().match(/(?<=<c r=")[D-F]\d/g).join(), "D2,E2,F2,D3,E3,D4,D5,E5,F5");
  match(xml(), /<col min="4" max="4" width.*<col min="5" max="5" width.*<col min="6" max="16384" hidden/);
  match(xml(), /<autoFilter ref="A2:E5"/);
  match(xml(TABLE), /ref="A2:E5".*id="4" name="b_normalised"\/><tableColumn id="5" name="a_normalised"/);
});

Deno.test("cleaning in the column rewrites only the cells that change, and keeps their style and any formula", async () => {
  const bold = (at) => `<c r="${at}" s="2" t="inlineStr"><is><r><t>ee</t></r><r><t> ran</t></r></is></c>`;
  const formula = (at) => `<c r="${at}" t="str"><f>A2</f><v>ee sat</v></c>`;
  const sheet = `${sheetData([...TWO, [bold, "4", formula]])}<autoFilter ref="A1:C5"/>`;
  for (const prefixed of [(xml) => xml, (xml) => xml.replace(/<\/?/g, "$&x:")]) {
    const parts = book(sheet), original = parts[SHEET] = prefixed(parts[SHEET]);
    const { rows, xml, notices } = await cleaned(parts, { ...BOTH, inColumn: true });
    deepEqual(rows, [
      "a|id|b",
      "employee sat|1|employee fell",
      "|2|the employee",
      "fine|3",
      "employee ran|4|ee sat",
    ]);
    const withoutChanged = (text) => text.replace(/<(x:)?c r="(A2|C2|C3|A5)".*?<\/(x:)?c>/g, "");
    equal(withoutChanged(xml()), withoutChanged(original));
    match(xml(), /r="A5" t="inlineStr" s="2"/);
    match(notices.join(), /1 formula was kept, and so not cleaned/);
  }
});
