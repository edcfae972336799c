import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { checkExercise, exerciseIds } from "../../lib/course/exercises/check.ts";
import { isClose, isSameSet } from "../../lib/course/exercises/exercise.ts";

const verdict = async (id, answer) => (await checkExercise(id, answer)).text;
const settled = (rate, momentum) => rate / (1 - momentum);

Deno.test("a check asks for its answer, hints at a wrong one, and passes a right one", async () => {
  match(await verdict("02b.2"), /^Exercise 02b\.2 is not answered yet\. Answer with a function/);
  match(await verdict("02b.2", (rate) => rate), /^✗ .* not right yet\. The velocity has settled/);
  equal(await verdict("02b.2", settled), "✓ Exercise 02b.2 passed.");
  equal(await verdict("02b.2", Promise.resolve(settled)), "✓ Exercise 02b.2 passed.");
});

Deno.test("an error in an answer is shown as text, and not thrown", async () => {
  const output = await checkExercise("02b.2", () => {
    throw new Error("no <SELF> here");
  });
  match(output.text, /gave the error: no <SELF> here\. Answer with/);
  ok(!(await output.bundle())["text/html"].includes("<SELF>"));
});

Deno.test("an unknown exercise is refused", async () => {
  await rejects(checkExercise("02b.9", 1), { name: "LexnormError", message: /There are: 02b\.1, 02b\.2/ });
  for (const id of ["2.1", "02", ""]) {
    await rejects(checkExercise(id, 1), { name: "LexnormError", message: /names no exercise/ });
  }
});

Deno.test("an answer of the wrong form never passes", async () => {
  for (const id of (await Promise.all(["02", "02b", "11"].map(exerciseIds))).flat()) {
    for (const answer of [null, true, NaN, "left", [], {}, () => [], () => 0]) {
      match(await verdict(id, answer), /^✗/, `${id}: ${answer}`);
    }
  }
});

Deno.test("the likely slips don't pass", async () => {
  const slips = [
    ["02.2", [0, 1, 2, 3, 4, 5]],
    ["02b.1", [0, 0, 0, 0]],
    ["02b.3", (gradient, limit) => gradient.map((d) => Math.max(-limit, Math.min(limit, d)))],
    ["02b.3", (gradient, limit) => gradient.map((d) => d * limit / Math.hypot(...gradient))],
    ["02b.4", (losses) => losses.indexOf(Math.min(...losses))],
    ["11.1", (token, { words }) => [...words.keys()].filter((word) => word.startsWith(token)).slice(0, 3)],
  ];
  for (const [id, answer] of slips) match(await verdict(id, answer), /^✗ (?!.*gave the error)/, id);
});

Deno.test("numbers are compared by shape and tolerance, and sets in any order", () => {
  ok(isClose([Float32Array.of(0.1), [2]], [[0.1], [2]]));
  deepEqual(
    [[1], [1, 2, 3], [1, NaN], [1, "2"], [1, 2.1], "12"].filter((answer) => isClose(answer, [1, 2])),
    [],
  );
  ok(isSameSet([2, 1], [1, 2]) && isSameSet(new Set([1]), [1]));
  ok(!isSameSet([1], [1, 2]) && !isSameSet([1, 2, 3], [1, 2]) && !isSameSet("a", ["a"]));
});
