import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import {
  alignTexts,
  checkDataset,
  draftDataset,
  scoreCleaner,
  trainCleaner,
  writeDraft,
} from "../../lib/annotate/mod.ts";
import { loadDataset } from "../../lib/data/dataset.ts";
import { readLabelled } from "../../lib/data/formats/mod.ts";
import { newWorkbook } from "../../lib/files/new_workbook.ts";
import { normalise } from "../../lib/normalise/mod.ts";
import { scratch } from "../scratch.ts";
import { table } from "./stand_ins.ts";

const changesIn = ({ tokens, labels }) =>
  tokens.flatMap((token, i) => token.toLowerCase() === labels[i] ? [] : `${token}>${labels[i]}`).join(" | ");
const aligned = (...pairs) => alignTexts(pairs.map(([raw, right]) => ({ raw, right })));

Deno.test("alignment finds slips, short forms, splits, merges and deletions, and nothing else", () => {
  const cases = [
    ["Rplc con veyor belt", "Replace the conveyor belt.", "Rplc>replace | con>conveyor | veyor>"],
    [
      "20YOM C/O PAIN L HAND",
      "20-year-old male complains of pain, left hand",
      "20YOM>20-year-old male | C/O>complains of | L>left",
    ],
    ["hitthe wall w/ his his truck", "Hit the wall with his truck", "hitthe>hit the | w/>with | his>"],
    [
      "ee fell , dx fx",
      "The employee fell. Diagnosis: a fracture",
      "ee>employee | dx>diagnosis | fx>fracture",
    ],
    ["#2 fan & pump 5% down", "Number 2 fan and pump 5 percent down", "#>number | &>and | %>percent"],
    ["approx. 3 lbs of oil.", "approximately 3 pounds of oil", "approx>approximately | .> | lbs>pounds"],
    ["fell off the ldr. He got up", "fell off the ladder. He got up", "ldr>ladder"],
    ["ice prn for pain", "ice as needed for pain", "prn>as needed"],
    ["seal replace on the pmp", "replace seal on the pump", "pmp>pump"],
    ["he didn’t see the re- mote", "He did not see the remote!", "didn't>did not | re>remote | -> | mote>"],
    [
      "the hyd hose on the big truck burst. call me at home",
      "The hydraulic hose on the big truck burst.",
      "hyd>hydraulic",
    ],
    ["ALL IS WELL", "All is well.", ""],
  ];
  for (const [raw, right, changes] of cases) equal(changesIn(aligned([raw, right]).documents[0]), changes);
});

Deno.test("other rows settle where a term's meaning ends, and a rewritten row is left out", () => {
  const { documents, skipped } = aligned(
    ["pt fell", "patient then fell"],
    ["pt sat", "the patient sat"],
    ["saw pt", "saw patient"],
    ["thing went bang so we stopped", "An explosion halted production"],
    ["not corrected", " "],
    ["kept npo", "kept nothing by mouth"],
    ["npo today", "nothing by mouth today"],
    ["a ".repeat(5001), "a"],
    ["tbc", "Nobody knows why it happened"],
  );
  deepEqual(documents.map(changesIn), [
    ...Array(3).fill("pt>patient"),
    ...Array(2).fill("npo>nothing by mouth"),
  ]);
  deepEqual(skipped, [4, 8, 9]);
});

Deno.test("alignment gives back the sample's own labels", async () => {
  const { train } = await loadDataset("sample");
  const { documents, skipped } = aligned(
    ...train.map(({ tokens, labels }) => [tokens.join(" "), labels.join(" ")]),
  );
  deepEqual(skipped, []);
  const same = documents.filter((document, i) =>
    changesIn(document).toLowerCase() === changesIn(train[i]).toLowerCase()
  );
  ok(same.length > 0.9 * train.length, `${same.length} of ${train.length}`);
});

Deno.test("any two texts give a label for each token, and a text with itself gives no change", () => {
  const text = fc.array(fc.constantFrom(..."a ab b/ . - & # ’ 1 é 😀 İ".split(" "), " ", " ", "\n")).map((
    parts,
  ) => parts.join(""));
  const holds = fc.property(text, text, (raw, right) => {
    for (const { tokens, labels } of aligned([raw, right]).documents) {
      ok(
        tokens.length > 0 && tokens.length === labels.length &&
          labels.every((label) => !/^\s|\s$|\n/.test(label)),
      );
    }
    deepEqual(aligned([raw, raw]).documents.map(changesIn), raw.trim() ? [""] : []);
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});

const ROWS = [["qzv leak on pmp", "Valve leak on pump."], ["the qzv stuck", ""], [
  "a wrx here",
  "A wrx here",
]];

Deno.test("a cleaner learns from the whole sheet, and is scored on the corrected rows", async () => {
  const lessons = [], learned = table({ qzv: "valve", wrx: "works" });
  const model = {
    ...table({}),
    learn: (texts) => Promise.resolve(learned).finally(() => lessons.push(texts)),
  };
  const sheet = { name: "a.csv", bytes: Buffer.from(["raw,corrected", ...ROWS].join("\n")) };
  const { scored, ...score } = await scoreCleaner(sheet, { model, dictionary: [["pmp", "pump"]] });
  deepEqual(score, { rows: 2, before: 2, after: 1, removed: 0.5, worse: 1 });
  deepEqual(scored[1], {
    row: 3,
    raw: "a wrx here",
    cleaned: "a works here",
    right: "A wrx here",
    before: 0,
    after: 1,
  });
  equal((await scoreCleaner(sheet, { model, learn: false })).removed, 0);
  await scoreCleaner(sheet, { model, corpus: ["other text"] });
  using files = scratch();
  const notices = [], monitor = { notice: (message) => void notices.push(message) };
  for (const table of ["raw,note\nab,a long note here", "id,narrative\n1,a long note here"]) {
    await scoreCleaner(sheet, { model, monitor, corpus: files.write("all.csv", table) });
  }
  deepEqual(lessons, [ROWS.map(([raw]) => raw), ["other text"], ["ab"], ["a long note here"]]);
  match(notices.join(), /^[^,]*all\.csv: the corpus is its column "narrative"\.$/);
  await rejects(scoreCleaner(sheet, { model: learned, corpus: ["a"] }), /can't learn.*--corpus/);
});

Deno.test("a sheet's columns are known by their names, in any format, or are asked for", async () => {
  using files = scratch();
  const model = table({ qzv: "valve" }), [raw, right] = ROWS[0];
  const columns = ["Original text", "Corrected text"].map((heading) => ({ heading, width: 9, isText: true }));
  const sheets = [
    files.write("a.jsonl", JSON.stringify({ text: raw, clean: right })),
    files.write("a.tsv", `\ufeffOur sample\r\n\r\nRIGHT\tid\tRAW\r\n${right}\t1\t${raw}\r\n`),
    files.write("a.csv", `site;note;note_normalised\nthe north pit;${raw};${right}`),
    files.write("a.xlsx", newWorkbook("a.xlsx", { name: "Log", columns, rows: [{ cells: [raw, right] }] })),
  ];
  for (const sheet of sheets) {
    equal((await scoreCleaner(sheet, { model })).removed, 0.5);
    deepEqual((await readLabelled(sheet)).map(changesIn), ["qzv>valve | pmp>pump"]);
  }
  const odd = files.write("b.csv", `x,y\n${raw},${right}`);
  await rejects(scoreCleaner(odd), /--column, and .* --right\. The columns are: "x", "y"/);
  equal((await scoreCleaner(odd, { model, column: "X", right: "y" })).removed, 0.5);
  const latin = files.write("d.csv", Buffer.from(`raw,clean\n${raw} é,${right} é`, "latin1"));
  for (const [path, options] of [[odd, { column: "x", right: "y" }], [latin, { encoding: "latin1" }]]) {
    deepEqual((await checkDataset(path, options)).documents.map(changesIn), ["qzv>valve | pmp>pump"]);
  }
  await rejects(scoreCleaner(files.write("c.csv", "raw,clean\na b,\n")), /no row has both/);
  await rejects(scoreCleaner(files.write("c.txt", "a b\n")), /expected a CSV/);
  const tokens = files.write("tokens.tsv", "raw\tnormalised\nw/o\twithout\nyom\tyear old male\n");
  deepEqual(await readLabelled(tokens), [{ tokens: ["w/o", "yom"], labels: ["without", "year old male"] }]);
});

Deno.test("a sheet trains a model, and one whose columns have come apart is refused", async () => {
  const places = ["pump", "truck", "tank", "line", "boiler", "dryer"];
  const rows = places.map((place) => ({
    raw: `QZV on the ${place} is stuck`,
    right: `The valve on the ${place} is stuck.`,
  }));
  const rewritten = { raw: "no good at all now", right: "The unit failed" }, notices = [];
  for (const system of ["lookup", undefined]) {
    const monitor = { notice: (message) => void notices.push(message) };
    const model = await trainCleaner([...rows, rewritten, { raw: "not corrected" }], { system, monitor });
    equal(model.info.config.system, system ?? "ranker");
    equal((await normalise("Qzv on the fan is stuck", { model })).text, "Valve on the fan is stuck");
  }
  match(notices.join(), /left out 1 of 7 corrected rows.*: 7\./);
  await rejects(trainCleaner([rewritten]), /has one been sorted or moved/);
  await rejects(trainCleaner(rows, { system: "lookup", corpus: ["a"] }), /no use for --corpus/);
});

Deno.test("a draft takes several columns and dictionaries, and its model learns from the file", async () => {
  using files = scratch();
  const model = { ...table({}), learn: () => Promise.resolve(table({ qzv: "valve" })) };
  const options = { model, column: ["a", "b"], dictionary: [[["wrx", "works"]], [["wrx", "wrecks"]]] };
  const input = files.write("raw.csv", "a,b\nqzv leak,two wrx\n");
  for (const name of ["draft.csv", "draft.xlsx"]) {
    await writeDraft(files.path(name), (await draftDataset(input, options)).documents);
    deepEqual((await checkDataset(files.path(name))).documents.map(changesIn), ["qzv>valve", "wrx>wrecks"]);
  }
  equal(changesIn((await draftDataset(input, { ...options, learn: false })).documents[0]), "");
  await rejects(readLabelled(files.path("draft.xlsx")), /data check/);
});
