import { deepEqual, equal } from "node:assert/strict";
import * as fc from "fast-check";
import { loadCleaner } from "../../lib/normalise/mod.ts";
import { check, modelOf, table } from "./stand_ins.ts";

Deno.test("the default model reverses no meaning, and breaks no word", () =>
  check([
    "There was no 3rd party involved.",
    "NO 2ND EXIT FROM THE PUMP ROOM",
    "There is no 24 hour cover on site.",
    "We had no 10 amp fuse.",
    "Asked if he was hurt, he said no. 2 hours later he went home.",
    ["He stood at the no 2 belt.", "He stood at the number 2 belt."],
    ["He cleaned no. 4 entry.", "He cleaned number 4 entry."],
    "The brake doesn´t hold.",
    "The engine wouldn‘t start.",
    "She couldn\\'t reach the cord.",
    "The employ\u00adee slipped.",
    "The train\u200bee slipped.",
    "run backup.sh & exit",
    "Enter 1234# on the keypad.",
  ]));

Deno.test("a replacement agrees with the words round it", async () => {
  await check([
    ["He rested 1 min and left.", "He rested 1 minute and left."],
    ["He rested 11 min and left.", "He rested 11 minutes and left."],
    ["He hurt his Lt knee.", "He hurt his left knee."],
    "Two ee were hurt.",
    "He wore an SCSR.",
    ["He saw an ee fall.", "He saw an employee fall."],
  ]);
  const model = table({ "dr's": "doctor", "ee's": "employees", "it's": "its", "gal/min": "gallons/minutes" });
  await check([["The Dr's note", "The Doctor's note"], "the ee's hat", ["it's lid", "its lid"], [
    "5 gal/min",
    "5 gallons/minute",
  ]], { model });
});

Deno.test("signs in names, units and labelling letters stay, and the same forms elsewhere are spelt out", () => {
  const model = table({
    "&": "and",
    "&&": "and",
    l: "left",
    w: "with",
    gpm: "pm",
    u: "you",
    "w/o": "without",
    ft: "feet",
    "\ufb02oor": "door",
  });
  return check([
    "R&D and AT&T",
    "if a && b",
    ["nuts&bolts & pins", "nuts and bolts and pins"],
    "200 L of oil, a 60 W bulb, 30 gpm, size L gloves, a U turn",
    ["u hurt l knee w 6 ft pipe", "you hurt left knee with 6 feet pipe"],
    ["W/O 4471 w/o help", "W/O 4471 without help"],
    "on the \ufb02oor",
  ], { model });
});

const NEGATIVE = ["no", "not", "never", "don't", "dont", "cannot", "w/o", "without", "none", "wasnt"];
const PLAIN = ["now", "note", "on", "ever", "done", "with", "was", "can", "number"];
/** Each list has the ways to write one amount. */
const AMOUNTS = [["2", "two"], ["4", "four"], ["ten"], ["1st", "first"], ["3rd", "third"], ["5min"], [
  "to",
  "for",
  "then",
  "minutes",
]];

Deno.test("whatever a model says, no negation is added or removed, and no amount changes", async () => {
  const word = fc.constantFrom(...NEGATIVE, ...PLAIN, ...AMOUNTS.flat());
  const meaningOf = (text) =>
    text.toLowerCase().split(" ").flatMap((each) =>
      NEGATIVE.includes(each) ? "not" : AMOUNTS.slice(0, -1).find((ways) => ways.includes(each))?.[0] ?? []
    );
  const labels = fc.dictionary(word, fc.oneof(word, fc.constant("")), { minKeys: 15 });
  await fc.assert(
    fc.asyncProperty(fc.array(word, { minLength: 1 }), labels, async (words, labels) => {
      const text = words.join(" ");
      // There, "no" may well be "number".
      fc.pre(!/(on|to) no \d/.test(text));
      const [cleaned] = await (await loadCleaner({ model: table(labels) })).clean([text]);
      deepEqual(meaningOf(cleaned.text), meaningOf(text));
    }),
    { seed: 1, numRuns: 400 },
  );
  const spelt = {
    dont: "don't",
    nvr: "never",
    idk: "i don't know",
    twleve: "twelve",
    "2day": "today",
    "1st": "first",
  };
  await check([...Object.entries(spelt), "uninjured"], { model: table({ ...spelt, uninjured: "injured" }) });
});

Deno.test("only the user's dictionary may write a slur", async () => {
  await check(["a slt", ["the retrder", "the retarder"]], {
    model: table({ slt: "slut", retrder: "retarder" }),
  });
  await check([["a slt", "a slut"]], { dictionary: [["slt", "slut"]] });
});

Deno.test("with keepCase a cased model changes no capitals, and follows the text's", async () => {
  const model = modelOf((token) => /^hyd$/i.test(token) ? "Hydraulic" : token.toLowerCase(), "cased");
  const texts = ["HYD PUMP LEAK", "Check hyd Pump"];
  const cleaned = async (keepCase) =>
    (await (await loadCleaner({ model, keepCase })).clean(texts)).map(({ text }) => text).join("; ");
  equal(await cleaned(false), "Hydraulic pump leak; check Hydraulic pump");
  equal(await cleaned(true), "HYDRAULIC PUMP LEAK; Check hydraulic Pump");
});
