import assert from "node:assert/strict";
import * as fc from "fast-check";
import { range } from "../../lib/base/collections.ts";
import { LearnedChannel } from "../../lib/spelling/channel/mod.ts";
import { EditIndex, typoDistance } from "../../lib/spelling/edit_index.ts";
import { bareKey, shapeKey, shortenRepeats } from "../../lib/spelling/keys.ts";
import { extendHash, MergeFilter } from "../../lib/spelling/merges.ts";
import { Rewrites } from "../../lib/spelling/rewrites.ts";
import { Speller } from "../../lib/spelling/speller.ts";
import { splits } from "../../lib/spelling/splits.ts";
import { Templates } from "../../lib/spelling/templates.ts";

/** The textbook table for edit distance with swaps of neighbours. */
function slowDistance(a: string, b: string) {
  const d = range(a.length + 1).map((i) => range(b.length + 1).map((j) => i + j));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const swap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]
        ? d[i - 2]![j - 2]! + 1
        : 99;
      d[i]![j] = Math.min(
        d[i - 1]![j]! + 1,
        d[i]![j - 1]! + 1,
        d[i - 1]![j - 1]! + +(a[i - 1] !== b[j - 1]),
        swap,
      );
    }
  }
  return d[a.length]![b.length]!;
}

const word = fc.string({ unit: fc.constantFrom(..."abé"), maxLength: 12, size: "max" });

Deno.test("the index finds exactly the words that a search of them all does", () => {
  fc.assert(
    fc.property(
      fc.uniqueArray(word, { minLength: 60 }),
      word,
      fc.constantFrom(1, 2),
      (words, text, edits) => {
        const all = words.map((word) => ({ word, distance: slowDistance(text, word) }));
        for (const { word, distance } of all) {
          assert.equal(
            typoDistance(text, word, edits),
            Math.min(distance, edits + 1),
          );
        }
        const near = all.filter(({ distance }) => distance <= edits).sort((a, b) => a.distance - b.distance);
        assert.deepEqual(new EditIndex(words).near(text, edits), near);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("keys blur repeats, accents, punctuation and shapes", () => {
  assert.deepEqual([shortenRepeats("sooo goood"), shortenRepeats("sooo", 2)], ["so god", "soo"]);
  assert.deepEqual(["x-cut", "tür 2", "привет!"].map(bareKey), ["xcut", "tur2", "привет"]);
  assert.equal(shapeKey("cv-12ü"), "a-0a");
});

Deno.test("each search of the speller finds its kind of word", () => {
  const speller = new Speller("so phone bearing shoulder don't management hydraulic".split(" "), [
    "trunnion",
  ]);
  assert.deepEqual(speller.byEdits("sohlder"), ["shoulder"]);
  assert.deepEqual(speller.byEdits("trunion"), ["trunnion"]);
  assert.deepEqual(speller.byLetters("dont"), ["don't"]);
  assert.deepEqual(speller.byRepeats("sooooo"), ["so"]);
  assert.deepEqual(speller.byConsonants("brng"), ["bearing"]);
  assert.deepEqual(speller.bySound("fone"), ["phone"]);
  assert.deepEqual(["hyd", "mgmt", "zz"].map((text) => speller.completions(text)), [["hydraulic"], [
    "management",
  ], []]);
});

Deno.test("splits come best first, never cut a number, and keep to the most pieces", () => {
  const known = new Map([["his", -2], ["hi", -4], ["s", -6], ["left", -3], ["hisleft", -1], ["2", -1], [
    "5",
    -1,
  ]]);
  const logChance = (piece: string) => known.get(piece) ?? -Infinity;
  assert.deepEqual(splits("hisleft", logChance), [["his", "left"], ["hi", "s", "left"]]);
  assert.deepEqual(splits("hisleft", logChance, 2, 2), [["his", "left"]]);
  assert.deepEqual([splits("25left", logChance), splits("", logChance)], [[], []]);
});

Deno.test("the merge filter knows a word however it was cut", () => {
  const filter = new MergeFilter(["conveyor"]);
  assert.ok(filter.mayHave(extendHash("veyor", extendHash("con"))));
  assert.ok(!filter.mayHave(extendHash("belt", extendHash("con"))));
});

Deno.test("the channel learns which slips are common", () => {
  const untrained = new LearnedChannel(),
    trained = new LearnedChannel([["boyz", "boys"], ["wordz", "words"], ["lolz", "lols"]]);
  assert.equal(untrained.cost("belt", "belt"), 0);
  assert.equal(untrained.cost("catz", "cats"), untrained.cost("catx", "cats"));
  assert.ok(trained.cost("catz", "cats") < trained.cost("catx", "cats") - 3);
  assert.ok(Math.abs(untrained.cost("teh", "the") + Math.log(0.01)) < 1e-5);
});

Deno.test("a rewrite needs two examples, and its precision counts the words that it would spoil", () => {
  const pairs = [["goin", "going"], ["sayin", "saying"], ["cabin", "cabin"], ["teh", "the"]] as const;
  assert.deepEqual(new Rewrites(pairs).apply("liftin")[0], { text: "lifting", precision: 2 / 5, support: 2 });
  assert.deepEqual(new Rewrites(pairs).apply("tehm"), []);
});

Deno.test("templates carry a correction over to other numbers and identifiers", () => {
  const results = (templates: Templates, token: string) => [...templates.apply(token)?.shares.keys() ?? []];
  const numbers = new Templates([["8'h", "8' high"], ["4x4", "4 x 4"], ["24v", "<num> v"]], "numbers");
  assert.deepEqual(["10'h", "2x6", "12v", "10'w"].flatMap((token) => results(numbers, token)), [
    "10' high",
    "2 x 6",
    "<num> v",
  ]);
  assert.deepEqual(results(new Templates([["ph639", "<id>"], ["cr871", "<id>"]], "lengths"), "zw767"), [
    "<id>",
  ]);
  assert.deepEqual(results(new Templates([["on/off", "on / off"], ["a/b", "a / b"]], "shapes"), "in/out"), [
    "in / out",
  ]);
});
