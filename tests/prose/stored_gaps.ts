/** The published paired tests that the lessons' prose speaks of. */
import { equal, ok } from "node:assert/strict";
import { storedFindings } from "../../lib/mod.ts";

/** Asserts where a comparison's interval lies, and returns its finding. */
export async function assertGap(
  comparison: string,
  dataset: string,
  lies: "above 0" | "below 0" | "around 0",
) {
  const found = (await storedFindings()).find((each) =>
    each.comparison === comparison && each.dataset === dataset
  );
  ok(found, `no paired test of ${comparison} on ${dataset} is stored`);
  const { low, high } = found, actual = low > 0 ? "above 0" : high < 0 ? "below 0" : "around 0";
  equal(actual, lies, `${comparison} on ${dataset} is ${low} to ${high}, and the prose needs it ${lies}`);
  return found;
}
