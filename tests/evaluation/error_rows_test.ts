import assert from "node:assert/strict";
import * as fc from "fast-check";
import { countEffects, listDisagreements, listErrors } from "../../lib/evaluation/error_rows.ts";
import { addTallies, tallies } from "../../lib/evaluation/metrics.ts";

const tokens = ["U", "r", "So", "gr8", "u", "ok"];
const labelled = (labels) => [{ tokens, labels: labels.split(" ") }];
const gold = labelled("you are so great you ok");
const judge = (letterCase) => ({ gold, case: letterCase, hasSeen: (token) => token === "r" });

Deno.test("each error has its kind, and case counts only on cased data", () => {
  const predicted = labelled("U our So great u okay");
  const brief = ({ token, kind, seen, times }) => `${token} ${kind} ${seen} ${times}`;
  assert.deepEqual(listErrors(judge("lower"), predicted).map(brief), [
    "U missed false 2",
    "r wrong label true 1",
    "u missed false 2",
    "ok needless false 1",
  ]);
  assert.deepEqual(listErrors(judge("cased"), predicted).map(({ position }) => position), [0, 1, 2, 4, 5]);
  assert.throws(() => listErrors(judge("lower"), []), /don't match the gold/);
});

Deno.test("a disagreement says who mends or breaks, and two wrong labels are none", () => {
  const rows = listDisagreements(judge("lower"), [
    labelled("you our sew gr8 you ok"),
    labelled("U r So great you okay"),
  ]);
  assert.deepEqual(rows.map(({ token, by, effect }) => `${by} ${effect} ${token}`), [
    "first mends U",
    "first breaks So",
    "second mends gr8",
    "second breaks ok",
  ]);
});

Deno.test("the rows add up to the scorer's counts, whatever the labels", () => {
  const word = fc.constantFrom("a", "A", "b", "", "a b");
  const document = fc.array(fc.tuple(fc.constantFrom("a", "A", "b"), word, word, word), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(document), fc.constantFrom("lower", "cased"), (documents, letterCase) => {
      const [gold, a, b] = [1, 2, 3].map((k) =>
        documents.map((rows) => ({ tokens: rows.map((row) => row[0]), labels: rows.map((row) => row[k]) }))
      );
      const judge = { gold, case: letterCase, hasSeen: () => true };
      const errors = (predicted) => addTallies(tallies(gold, predicted, judge)).errorsAfter;
      const rows = listDisagreements(judge, [a, b]);
      const [first, second] = ["first", "second"].map((by) => countEffects(rows, by));
      assert.equal(listErrors(judge, a).length, errors(a));
      assert.equal(first.mends - first.breaks - second.mends + second.breaks, errors(b) - errors(a));
    }),
    { seed: 1 },
  );
});
