import { equal, ok } from "node:assert/strict";

/** Asserts that two lists of numbers agree, within a tolerance that grows with numbers above 1. */
export function assertClose(
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  tolerance = 1e-5,
  name = "values",
) {
  equal(actual.length, expected.length, `${name}: lengths`);
  for (let i = 0; i < actual.length; i++) {
    const limit = tolerance * Math.max(1, Math.abs(expected[i]));
    ok(Math.abs(actual[i] - expected[i]) <= limit, `${name}[${i}] is ${actual[i]}, not ${expected[i]}`);
  }
}
