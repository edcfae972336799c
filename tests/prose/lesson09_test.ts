/** What notebook 09 says of the published runs. */
import { deepEqual, ok } from "node:assert/strict";
import { between, cellsOf, TWITTER } from "./stored_cells.ts";
import { assertGap } from "./stored_gaps.ts";

const [first, second, table9] = await Promise.all(
  ["ihs-table1", "ihs-table2", "table9"].map((table) => cellsOf(table, TWITTER)),
);
const gap = (cells, a, b) => cells[a].value - cells[b].value;
const FIVE = ["ihs", "jin", "word-gru", "contextual-lstm", "deep-encoding"];

Deno.test("09: IHS_RD's dictionary features add three points, through recall, and the rest next to nothing", () => {
  between(gap(first, "dictionaries", "tokens"), 0.03, 0.05, "the dictionaries' gain");
  between(gap(first, "dictionaries-recall", "tokens-recall"), 0.1, 1, "their gain in recall");
  between(gap(first, "all", "dictionaries"), 0, 0.001, "the other features' gain");
  between(first.tokens.value - first.tokens.published, 0.05, 1, "our first row over theirs");
});

Deno.test("09: did-you-mean costs next to no precision, and gains under half a point", () => {
  between(gap(second, "with-precision", "without-precision"), -0.001, 0.001, "its gain in precision");
  between(gap(second, "with-recall", "without-recall"), 0, 0.005, "its gain in recall");
  between(gap(second, "with", "without"), 0, 0.005, "its gain in F1");
});

Deno.test("09: the order is the paper's but for IHS_RD and Jin, and the GRU measurably beats the neural two", async () => {
  deepEqual(FIVE.toSorted((a, b) => gap(table9, b, a)), FIVE);
  await assertGap("Bi-GRU − Deep Contextual LSTM", TWITTER, "above 0");
  await assertGap("Bi-GRU − Deep Encoding", TWITTER, "above 0");
  ok(table9.ihs.value > table9.ihs.published);
  between(table9.jin.published - table9.jin.value, 0, 0.01, "Jin's figure over our forest");
  between(gap(table9, "jin", "jin-no-tags"), 0.005, 0.015, "the gain from parts of speech");
});

Deno.test("09: no system is far above the lookup table, which is above every published figure but Jin's", () => {
  const above = Object.values(table9).filter(({ published }) => published > table9.lookup.value);
  deepEqual(above.map(({ variant }) => variant), ["jin"]);
  between(gap(table9, "ihs", "lookup"), 0, 0.015, "the best system's lead");
  between(gap(table9, "word-gru", "lookup"), -0.005, 0.005, "the GRU's lead");
  ok(gap(table9, "contextual-lstm", "lookup") < 0);
});
