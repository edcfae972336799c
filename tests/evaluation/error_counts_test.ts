import assert from "node:assert/strict";
import { countErrors, isMeasurement } from "../../lib/evaluation/error_counts.ts";

Deno.test("errors are sorted as in Table 8", () => {
  const tokens = ["EE", "l", "10'h", "8'w", "ft", "wrd", "fell"];
  const labelled = (...labels: string[]) => [{ tokens, labels }];
  const train = [{ tokens: ["ee", "l", "10'h", "ft", "fell"], labels: ["", "", "", "", ""] }];
  const gold = labelled("employee", "left", "10' high", "8' wide", "feet", "word", "fell");
  const predicted = labelled("Employee", "long", "8' high", "6' wide", "ft", "wrd", "fell");
  assert.deepEqual(countErrors(gold, predicted, { train, case: "lower" }), {
    all: 5,
    seen: 3,
    changed: 2,
    measurements: 1,
    unseen: { changed: 1, measurements: 1 },
    examples: [
      { token: "10'h", predicted: "8' high", right: "10' high", seen: true },
      { token: "8'w", predicted: "6' wide", right: "8' wide", seen: false },
    ],
  });
  assert.equal(countErrors(gold, predicted, { train, case: "cased" }).all, 6);
});

Deno.test("a measurement has a number and a unit", () => {
  const tokens = ["10'h", '4"', "50lbs", "3-ft", "2x4", "2", "2nd", "l", "#5", "3.5", "b4"];
  assert.deepEqual(tokens.filter(isMeasurement), tokens.slice(0, 5));
});
