/** Co-occurrence, PCA and vector files. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { range, sum } from "../../lib/base/collections.ts";
import { resolveSettings } from "../../lib/base/settings.ts";
import { datasetOf, loadDataset } from "../../lib/data/dataset.ts";
import { Resources } from "../../lib/data/resources.ts";
import { WEIGHTINGS } from "../../lib/embeddings/cooccurrence/matrix.ts";
import { vectorFile } from "../../lib/embeddings/vectors/kind.ts";
import { restoreScaled } from "../../lib/embeddings/vectors/scaled.ts";
import {
  cooccurrenceMatrix,
  cooccurrenceRow,
  correctionRanks,
  dot,
  principalComponents,
  readVectors,
  writeVectors,
} from "../../lib/embeddings/word_vectors.ts";
import fixture from "../fixtures/word_vectors.json" with { type: "json" };
import { scratch } from "../scratch.ts";
import { assertClose } from "../close.ts";

const documents = (await loadDataset("sample")).train.slice(0, fixture.documents).map(({ tokens }) => tokens);
/** Vectors are held at one byte a number. */
const BYTE = 0.01;

for (const weighting of WEIGHTINGS) {
  Deno.test(`the ${weighting} matrix and its principal components are scikit-learn's`, async () => {
    const matrix = cooccurrenceMatrix(documents, weighting), expected = fixture[weighting];
    assertClose(
      fixture.shown.flatMap((word) => [...cooccurrenceRow(matrix, word)]),
      expected.rows.flat(),
      1e-4,
    );
    const { rows, explained } = await principalComponents(matrix, 16);
    assert.ok(Math.abs(sum(explained) / sum(expected.explained) - 1) < 0.03);
    assertClose([explained[0]!], [expected.explained[0]!], 1e-4);
    // With as many components as documents, nothing is left to chance. A component's sign is arbitrary.
    const all = await principalComponents(matrix, 1000);
    assert.deepEqual([rows[0]!.length, all.rows[0]!.length], [16, documents.length]);
    assertClose(all.explained.slice(0, 16), expected.explained, 1e-5);
    const places = fixture.shown.flatMap((word) => [...all.rows[matrix.words.indexOf(word)]!.slice(0, 3)]);
    assertClose(places.map(Math.abs), expected.places.flat().map(Math.abs), 1e-4);
  });
}

Deno.test("PCA copes with documents that repeat, and with one word", async () => {
  const repeated = range(6).map((i) => i % 2 ? ["a", "b", "c"] : ["c", "d", "e", "f"]);
  const { rows, explained } = await principalComponents(cooccurrenceMatrix(repeated, "onehot"), 5);
  assertClose([explained[0]! + explained[1]!, sum(explained)], [1, 1], 1e-4);
  assert.ok(rows.every((row) => row.every(Number.isFinite)));
  assertClose((await principalComponents(cooccurrenceMatrix([["a"]], "tfidf"), 5)).rows[0]!, [0], 1e-4);
});

Deno.test("files that gensim saved are read, and ours are read back", async () => {
  using files = scratch();
  const { words, values } = fixture.gensim;
  for (const [name, content] of Object.entries(fixture.gensim.files)) {
    const table = await readVectors(files.write(name, Buffer.from(content, "base64")));
    await writeVectors(files.path(`ours-${name}`), table);
    for (const read of [table, await readVectors(files.path(`ours-${name}`))]) {
      assert.deepEqual(read.words, words, name);
      assertClose(words.flatMap((word) => [...read.vectorOf(word)]), values.flat(), BYTE);
    }
  }
  assert.match(files.read("ours-text.vec"), /^4 5\nthe( \S+){5}\n/);
});

Deno.test("a text file reads the same however it was saved", async () => {
  using files = scratch();
  const clean = "2 3\nbelt 1 -0.5 0\n7 0.25 1e-1 +1\n";
  const variants = {
    clean,
    windows: `\ufeff${clean.replaceAll("\n", "\r\n")}`,
    mac: clean.replaceAll("\n", "\r"),
    tabs: clean.replaceAll(" ", "\t"),
    padded: `\n${clean.replaceAll("\n", " \n\n")}`,
    glove: `\ufeff${clean.slice(4, -1)}`,
    zipped: gzipSync(clean),
  };
  for (const [name, content] of Object.entries(variants)) {
    const table = await readVectors(files.write(name, content));
    assert.deepEqual(table.words, ["belt", "7"], name);
    assertClose([...table.vectorOf("belt"), ...table.vectorOf("7")], [1, -0.5, 0, 0.25, 0.1, 1], BYTE);
  }
  const odd = await readVectors(files.write("odd", "a 1 2\n. . . 3 4\n\u00a0 5 6\n__proto__ 7 8\n"));
  assert.deepEqual(odd.words, ["a", ". . .", "\u00a0", "__proto__"]);
});

Deno.test("a broken file is refused by its place and its cause", async () => {
  using files = scratch();
  const binary = Buffer.from(fixture.gensim.files["binary.bin"], "base64");
  const broken: [string | Uint8Array, RegExp][] = [
    ["a 1 2\nb 1\n", /line 2: expected a word and 2 numbers, not 1/],
    ["a 1 2\n\nb 1 2 3\n", /line 3: expected a word and 2 numbers, not 3/],
    ["2 2\na 1 x\nb 1 2\n", /line 2: "x" is not a number/],
    ["a 1 2\nb nan 2\n", /line 2: "nan" is not a number/],
    ["a 1 2\nb 1e99 2\n", /line 2: .* not finite/],
    ["a 0,5 0,25\n", /line 1: .* write decimals with a point/],
    ["a,1,2\n", /line 1: expected a word and from 1 to 8192 numbers/],
    ["3 2\na 1 2\n", /line 1: the header promises 3 words, but 1 follow/],
    ["1 99999\n", /line 1: .* not 99999/],
    ["", /no vectors/],
    [`a 1\n${"x".repeat(3e6)}`, /line 2: this line is over the limit/],
    [binary.subarray(0, -6), /entry 4: .* cut short/],
    [gzipSync("a 1 2\n".repeat(100)).subarray(0, -12), /gzip file is damaged or cut short/],
    ["PK\x03\x04", /zip archive/],
    [Buffer.from("ba164f2f0c", "hex"), /give the \.vec file/],
    [Buffer.from("\ufeffa 1 2", "utf16le"), /save it as UTF-8/],
  ];
  for (const [content, message] of broken) {
    await assert.rejects(readVectors(files.write("broken", content)), { name: "InputError", message });
  }
  await assert.rejects(readVectors(files.path("none.vec")), /no such file/);
  await assert.rejects(readVectors(files.folder), /this is a folder/);
});

Deno.test("of a long file only the first and the wanted words are kept, yet every line is checked", async () => {
  using files = scratch();
  const text = range(30_000).map((i) => `wörd${i} ${i} 1 0.123456 0.123456 0.123456 0.123456\r\n`).join("");
  const options = { first: 2, wanted: ["wörd29000", "absent"] };
  const table = await readVectors(files.write("long.txt", text), options);
  assert.deepEqual(table.words, ["wörd0", "wörd1", "wörd29000"]);
  assertClose([table.vectorOf("wörd29000")[0]!], [29_000], 1e-4);
  await assert.rejects(readVectors(files.write("long.txt", `${text}last 1`), options), /line 30001/);
  await writeVectors(
    files.path("long.bin"),
    await readVectors(files.write("long.txt", text + text.replaceAll("w", "v"))),
  );
  assert.deepEqual((await readVectors(files.path("long.bin"), options)).words, table.words);
});

Deno.test("a lower-case dataset prefers a file's lower-case word, and hears of the coverage", async () => {
  using files = scratch();
  const vectors = files.write("cased.txt", "Belt 1 0\nbelt 0 1\nRoof 1 1\nROOF 1 -1\n"),
    notices: string[] = [];
  const table = await readVectors(vectors, { case: "lower" });
  assertClose([...table.vectorOf("belt"), ...table.vectorOf("roof")], [0, 1, 1, 1], 1e-4);

  const build = (tokens: string[]) => {
    const dataset = datasetOf([{ tokens, labels: tokens }]);
    return vectorFile.build({
      documents: dataset.train,
      convention: { case: "lower", placeholders: true },
      settings: resolveSettings(vectorFile.settings, "quick"),
      seed: 1,
      resources: new Resources(dataset, { vectors }),
      monitor: { notice: (message) => void notices.push(message) },
    });
  };
  const embedding = await build(["belt", "BELT", "belt", "brkn"]);
  assert.deepEqual(embedding.artefacts?.coverage, { tokens: 0.75, words: 0.5 });
  assert.match(notices[0]!, /75\.0% of the training tokens, and 50\.0% of the distinct/);
  await assert.rejects(build(["nothing"]), /none of the training words/);
});

Deno.test("the tagger's vectors are centred and equally long, and an unseen word gets what is set", async () => {
  using files = scratch();
  const { stored: table } = await readVectors(files.write("two.txt", "a 3 1\nb 1 1\n"));
  const scaled = restoreScaled({ table, seed: 1, length: 5, centre: true, unseen: "random" });
  assertClose([...scaled.vectorOf("a"), ...scaled.vectorOf("b")], [5, 0, -5, 0], 0.05);
  assertClose([dot(scaled.vectorOf("c"), scaled.vectorOf("c"))], [25], 1e-4);
  const raw = restoreScaled({ table, seed: 1, length: 0, centre: false, unseen: "zero" });
  assertClose([...raw.vectorOf("a"), ...raw.vectorOf("c")], [3, 1, 0, 0], BYTE);
});

Deno.test("corrections are ranked among their tokens' neighbours", async () => {
  using files = scratch();
  const table = await readVectors(files.write("four.txt", "ee 1 0\nhe 9 1\nemployee 2 1\nbelt -1 0\n"));
  assert.deepEqual(table.neighbours("ee").map(({ word }) => word), ["he", "employee", "belt"]);
  const ranks = correctionRanks(table, [{
    tokens: ["EE", "ee", "he", "blt"],
    labels: ["employee", "employee", "he", "belt"],
  }]);
  assert.deepEqual(ranks, { pairs: [{ token: "ee", label: "employee", rank: 2 }], meanReciprocalRank: 0.5 });
});
