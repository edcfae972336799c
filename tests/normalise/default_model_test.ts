import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import * as fc from "fast-check";
import { isDatasetAtHand, loadDataset } from "../../lib/data/dataset.ts";
import { score } from "../../lib/evaluation/metrics.ts";
import { errorsRemoved } from "../../lib/evaluation/raw_text.ts";
import { parseFields } from "../../lib/normalise/default_model/fields.ts";
import { Scanner } from "../../lib/normalise/default_model/scan.ts";
import { defaultModel } from "../../lib/normalise/default_model/stored.ts";
import { loadCleaner } from "../../lib/normalise/mod.ts";
import { readLists } from "../../tools/default_model/knowledge.ts";
import { inventedFields, loadFields } from "../../tools/fields.ts";
import { detokenise, needlessEdits, predictAsText } from "../../tools/running_text.ts";
import { check } from "./stand_ins.ts";

const textsOf = (name) => inventedFields().find((field) => field.name === name).texts;
/** The rows, cleaned as part of a file that also has `others`. */
async function among(others, ...rows) {
  const cleaner = await (await loadCleaner()).learn([...others, ...rows]);
  return (await cleaner.clean(rows)).map(({ text }) => text);
}

Deno.test("the default model mends each kind of error", () =>
  check([
    ["Ee hurt hisleft sholder & rt. knee.", "Employee hurt his left shoulder and right knee."],
    [
      "A rock 10'h by 8' w fell approx. 5 ft onto #2 con veyor.",
      "A rock 10' high by 8' wide fell approximately 5 ft onto number 2 conveyor.",
    ],
    ["He cut his l hand w/a knife and wasnt sure.", "He cut his left hand with a knife and wasn't sure."],
    ["He saw the Dr. He was lifting a 50# bag.", "He saw the Doctor. He was lifting a 50 lb bag."],
    [
      "At No. 4 belt Dr. Smith saw his Rt. Knee at the er. 3 stiches",
      "At Number 4 belt Dr. Smith saw his Right Knee at the emergency room. 3 stitches",
    ],
    ["repl hyd hose", "replace hydraulic hose"],
    ["THE OPERATER SLIPED ON THE WALKAWY", "THE OPERATOR SLIPPED ON THE WALKWAY"],
  ]));

Deno.test("the default model leaves alone what only looks wrong", () =>
  check([
    "The trunnion inby the longwall was rebolted; qzvrk inv pending.",
    "The roof bolters left a lockring at the belthead onshift.",
    "He sat down, and no one saw the grey tyre on the L shaped bar.",
    "Mr. Hamer of R&D told John R. Smith about PO#12 at 6 a.m.",
    "RT @al: british teams in delhi",
    "Der Schlauch wurde gestern beim Pumpen undicht, Uživatel.",
  ]));

Deno.test("a row with no file is read by the field that its own words point to", () =>
  check([
    ["20YOM C/O L HAND BURN DX: BURN", "20 YEAR OLD MALE COMPLAINS OF LEFT HAND BURN DIAGNOSIS: BURN"],
    ["c/o hyd pmp lhs", "change out hydraulic pump left hand side"],
    ["hose brkn, pmup cold.", "hose broken, pump cold."],
    "The temp worker was seen by an EMT at Mercy Hosp.",
  ]));

Deno.test("the file chooses a short form's sense", async () => {
  assert.deepEqual(await among(textsOf("emergency_room"), "C/O NOISE"), ["COMPLAINS OF NOISE"]);
  assert.deepEqual(await among(textsOf("excavator_orders"), "C/O SEAT"), ["CHANGE OUT SEAT"]);
});

Deno.test("a rare unknown word is a slip for a word that the file uses", async () => {
  const file = (word) =>
    ["LIT", "HELD", "DROPPED", "WATCHED", "BOUGHT", "THREW"].flatMap((verb) =>
      ["HE", "SHE", "A FRIEND"].map((who) => `${who} ${verb} THE ${word} AT HOME`)
    );
  assert.deepEqual(await among(file("FIREWORKS"), "HE LIT THE FIREWORDS AT HOME"), [
    "HE LIT THE FIREWORKS AT HOME",
  ]);
  // No list has this word.
  assert.deepEqual(await among(file("ZORBLATTER"), "HE LIT THE ZORBLATER AT HOME"), [
    "HE LIT THE ZORBLATTER AT HOME",
  ]);
});

Deno.test("a long form that stands between the same neighbours wins, listed or not", async () => {
  for (
    const [short, long] of [["trk", "truck"], ["trk", "track"], ["centrif", "centrifuge"], [
      "pltzr",
      "palletizer",
    ]]
  ) {
    const file = ["inspected", "cleaned", "moved"].flatMap((verb) =>
      ["today", "after lunch", "with the crew"].map((when) => `${verb} the ${long} ${when}`)
    );
    assert.deepEqual(await among(file, `inspected the ${short} today`), [`inspected the ${long} today`]);
  }
});

Deno.test("a frequent unknown word is one of the file's terms, and no slip", async () => {
  const row = "replaced the wlakway today",
    rows = ["checked", "oiled", "painted", "moved"].flatMap((verb) =>
      ["today", "again", "at noon", "by hand"].map((when) => `${verb} the wlakway ${when}`)
    );
  assert.deepEqual(await among([], row), ["replaced the walkway today"]);
  assert.deepEqual(await among(rows, row), [row]);
});

Deno.test("a word that was cut off at the file's width is not guessed at", async () => {
  const row = "FOUND NO FAULTS DURING THE ANNUAL INSPECTIO", rows = textsOf("aircraft_logbook");
  assert.deepEqual(await among(rows, row), [`${row}N`]);
  assert.deepEqual(await among(rows.map((text) => text.slice(0, row.length)), row), [row]);
});

Deno.test("learning leaves the first cleaner as it was, and no row then affects another", async () => {
  const rows = [...textsOf("dispatch_log"), ...textsOf("vehicle_repairs")], cleaner = await loadCleaner();
  const before = await cleaner.clean(rows),
    learned = await cleaner.learn(rows),
    after = await learned.clean(rows);
  assert.notDeepEqual(after, before);
  assert.deepEqual((await cleaner.clean(rows.toReversed())).toReversed(), before);
  assert.deepEqual((await (await cleaner.learn(rows)).clean(rows.toReversed())).toReversed(), after);
});

Deno.test("an empty file teaches nothing, and odd text can be learned from", async () => {
  for (const others of [[], ["", " "], ["\ud800", "1", "é".repeat(5000), "a/".repeat(5000)]]) {
    assert.deepEqual(await among(others, "Ee hurt his sholder."), ["Employee hurt his shoulder."]);
  }
});

Deno.test("guesses hold the edits, and those that were too unsure", async () => {
  const model = await defaultModel(), lines = textsOf("food_inspections");
  const [made, guessed] = [model, model.guessing()].map((each) =>
    lines.flatMap((line) => each.read(line).edits)
  );
  assert.ok(made.every(({ confidence }) => confidence >= 0.7));
  assert.deepEqual(
    guessed.filter(({ confidence }) => confidence >= 0.8),
    made.filter(({ confidence }) => confidence >= 0.8),
  );
  assert.ok(guessed.length > made.length);
});

Deno.test("the default model labels tokens too", async () => {
  const [{ labels }] = await (await defaultModel()).predict([{
    tokens: "ee hit hisleft knee on the con veyor .".split(" "),
  }]);
  assert.deepEqual(labels, ["employee", "hit", "his left", "knee", "on", "the", "conveyor", "", "."]);
});

Deno.test("a line is cut into words, numbers, codes and marks", () => {
  const scanner = new Scanner((written) => written.toLowerCase());
  assert.deepEqual(
    scanner.scan("20YOM,it's 1,200.5 cv12a 3rd Café extraordinarily").words,
    ["0", "yom", ",", "it's", "0", "_", "0", "café", "extraordinarily"],
  );
  const line = fc.string({ unit: fc.constantFrom(..."abAZz[`{@' .é_"), maxLength: 40, size: "max" });
  fc.assert(
    fc.property(line, (text) => {
      const { words, starts, ends } = scanner.scan(text);
      assert.deepEqual(words, starts.map((start, i) => text.slice(start, ends[i]).toLowerCase()));
      assert.equal(words.join(""), text.replaceAll(" ", "").toLowerCase());
    }),
    { seed: 1, numRuns: 2000 },
  );
});

Deno.test("the stored model has the lists as they stand, and a bad line is named", async () => {
  assert.deepEqual((await defaultModel()).knowledge.lists, readLists(), "run tools/build_default_model.ts");
  assert.throws(() => parseFields(new Map([["rail", "words: track\ntrk track"]])), /rail.*line 2/);
});

const withoutReports = !isDatasetAtHand("us-accidents-1k");
Deno.test("the default model is precise on real reports", { ignore: withoutReports }, async () => {
  const { train } = await loadDataset("us-accidents-1k"), alone = await loadCleaner();
  for (const cleaner of [alone, await alone.learn(train.map(({ tokens }) => detokenise(tokens).text))]) {
    const { precision, recall } = score(train, await predictAsText(cleaner, train)).paper;
    assert.ok(precision > 0.94 && recall > 0.8, `${precision} ${recall}`);
  }
  assert.ok(await needlessEdits(alone, train) < 3);
});

const withoutFields = !existsSync(`${Deno.env.get("LEXNORM_MIRROR")}/field_text`);
Deno.test(
  "it removes most errors of each real field's development rows",
  { ignore: withoutFields },
  async () => {
    for (const { name, use, isInvented, texts, right } of await loadFields()) {
      if (use === "test" || isInvented) continue;
      const rows = [...right], cleaner = await (await loadCleaner()).learn(texts);
      const cleaned = await cleaner.clean(rows.map(([row]) => texts[row]));
      const { removed, worse } = errorsRemoved(
        rows.map(([row, right], i) => ({ raw: texts[row], cleaned: cleaned[i].text, right })),
      );
      assert.ok(
        removed > 0.5 && worse <= rows.length / 100,
        `${name}: ${removed} removed, ${worse} rows worse`,
      );
    }
  },
);
