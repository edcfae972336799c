import assert from "node:assert/strict";
import * as fc from "fast-check";
import { errorsRemoved, wordDistance, wordsOf } from "../../lib/evaluation/raw_text.ts";
import { editDistance } from "../../lib/text/edit_distance.ts";

Deno.test("a row's words have no capitals or punctuation, and signs are read as words", () => {
  assert.deepEqual(wordsOf("L/H eng. #2 & w/ Pilot's 20YOM @home"), [
    ...["l/h", "eng", "number", "2", "and", "w/", "pilot's", "20yom", "at", "home"],
  ]);
});

Deno.test("the distance in words is that in letters, where each word is a letter", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "c"), maxLength: 9 });
  fc.assert(fc.property(text, text, (a, b) => wordDistance([...a], [...b]) === editDistance(a, b)), {
    seed: 1,
  });
});

Deno.test("errors removed is over the sum of errors, and a row with more errors is worse", () => {
  const rows = [
    { raw: "20yom fell", cleaned: "20 year old male fell", right: "20 year old male fell" },
    { raw: "brkn valve", cleaned: "brkn valve", right: "broken valve" },
    { raw: "torque value", cleaned: "torque valve", right: "torque value" },
  ];
  assert.deepEqual(errorsRemoved(rows), { rows: 3, before: 5, after: 2, removed: 0.6, worse: 1 });
});
