import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { sum } from "../../lib/base/collections.ts";
import { projectPath } from "../../lib/base/paths.ts";
import { categorise, countCategories, PUBLISHED_CATEGORIES } from "../../lib/data/categories.ts";
import { inferCase } from "../../lib/data/convention.ts";
import { developmentSplit, isDatasetAtHand, loadDataset } from "../../lib/data/dataset.ts";
import { pairsOf } from "../../lib/data/document.ts";
import { readLabelled } from "../../lib/data/formats/mod.ts";
import { countLabels } from "../../lib/data/label_counts.ts";
import { withoutDocuments } from "../../lib/data/narratives.ts";
import sources from "../../lib/data/sources.json" with { type: "json" };
import { type SourceFile, sourceOf } from "../../lib/data/sources.ts";
import { statisticsOf } from "../../lib/data/statistics.ts";
import { isEnglish } from "../../lib/spelling/english.ts";

const SHARED = projectPath("../shared/data"), withoutShared = !existsSync(SHARED);

Deno.test("every source is pinned as the manifest says", { ignore: withoutShared }, async () => {
  const manifest: Record<string, string>[] = JSON.parse(await Deno.readTextFile(`${SHARED}/MANIFEST.json`));
  for (const file of Object.keys(sources) as SourceFile[]) {
    const { url, archive, member, bytes, sha256 } = sourceOf(file);
    const listed = manifest.find((entry) => entry.file === file);
    if (!listed) {
      assert.equal(url, sourceOf("us_accidents/test.txt").url!.replace("test.txt", "train.txt"));
      continue;
    }
    assert.deepEqual([archive ? `${archive.url}!${member}` : decodeURI(url!), bytes, sha256], [
      `https://raw.githubusercontent.com/${listed.repo}/${listed.commit}/${listed.path}`,
      listed.size,
      listed.sha256,
    ]);
  }
});

Deno.test("US text and US JSON hold the same test set", { ignore: withoutShared }, async () => {
  const [text, json] = ["test.txt", "test_truth.json"].map((name) =>
    readLabelled(`${SHARED}/us_accidents/${name}`)
  );
  assert.deepEqual(await text, await json);
});

/** Documents, tokens and changes of the training set and then the test set, counted apart from this library. */
const SIZES = {
  "sample": [618, 13_876, 1_607, 154, 3_311, 401],
  "twitter": [2_950, 44_385, 3_942, 1_967, 29_421, 2_776],
  "us-accidents-1k": [1_000, 42_375, 2_561, 1_000, 41_794, 2_451],
  "maintnorm": [9_600, 50_785, 35_313, 1_200, 6_311, 4_303],
  "maintnorm-lower": [9_600, 50_785, 18_922, 1_200, 6_311, 2_362],
  "multilexnorm-en": [2_360, 35_216, 2_666, 1_967, 29_421, 2_324],
  "multilexnorm-de": [1_628, 15_006, 2_578, 573, 4_860, 873],
};
for (const [name, sizes] of Object.entries(SIZES)) {
  Deno.test(`${name} has its known size and case`, { ignore: !isDatasetAtHand(name) }, async () => {
    const dataset = await loadDataset(name);
    const found = [dataset.train, dataset.test].map((documents) => statisticsOf(documents, dataset.case));
    assert.deepEqual(found.flatMap(({ documents, tokens, changes }) => [documents, tokens, changes]), sizes);
    assert.deepEqual([dataset.trainSize, dataset.case], [sizes[0], inferCase(dataset.train)]);
  });
}

Deno.test("an unknown dataset is refused with the list", async () => {
  await assert.rejects(loadDataset("tweets"), /Unknown dataset "tweets"\. Choose from: sample, twitter/);
});

Deno.test("the development split parts the training set, the same way each time", async () => {
  const sample = await loadDataset("sample"), { train, test } = developmentSplit(sample);
  assert.deepEqual([train.length, test.length], [525, 93]);
  assert.deepEqual(new Set([...train, ...test]), new Set(sample.train));
  assert.deepEqual(developmentSplit(await loadDataset("sample")).test, test);
});

Deno.test("a raw text is dropped when a tokenised document has its letters and digits", () => {
  const documents = [{ tokens: ["ee", "fell", "6", "'", "."] }];
  assert.deepEqual(withoutDocuments(["EE fell 6'.", "EE fell 7'."], documents), ["EE fell 7'."]);
});

Deno.test("each kind of token gets the paper's category", () => {
  const rows = [
    ["roof", "roof", "English words"],
    [",", ",", "Punctuation"],
    ["3/8", "3/8", "Dates/numbers"],
    ["inby", "inby", "Domain-specific terms"],
    ["ee", "employee", "Abbreviations"],
    [".", "", "Unnecessary tokens"],
    ["sholder", "shoulder", "Spelling errors"],
    ["hisleft", "his left", "Joined words"],
    ["con", "conveyor", "Split words"],
    ["veyor", "", "Split words"],
    ["x-c", "cross-cut", "DST spelling errors"],
    ["8'h", "8' high", "DST spelling errors"],
    ["er", "emergency room", "Acronyms"],
  ];
  const column = (i: number) => rows.map((row) => row[i]!);
  assert.deepEqual(categorise({ tokens: column(0), labels: column(1) }), column(2));
});

Deno.test(
  "Tables 1 and 2 have the paper's totals",
  { ignore: !isDatasetAtHand("us-accidents-1k") },
  async () => {
    const { correct, erroneous } = countCategories((await loadDataset("us-accidents-1k")).test);
    assert.deepEqual([correct, erroneous].map((table) => sum(Object.values(table))), [39_343, 2_451]);
  },
);

Deno.test("the published counts add up to the paper's totals", () => {
  const rows = Object.values(PUBLISHED_CATEGORIES);
  const totals = [rows.slice(0, 4), rows.slice(4)].flatMap((table) =>
    (["train", "test"] as const).map((split) => sum(table.map((row) => row[split])))
  );
  assert.deepEqual(totals, [356_422, 39_343, 22_387, 2_451]);
});

Deno.test("the sample keeps its promises", async (t) => {
  const { train, test } = await loadDataset("sample"), all = [...train, ...test];
  const labels = countLabels(all, "lower");
  await t.step("it says that it is model-labelled", async () => {
    assert.match(await Deno.readTextFile(projectPath("data/sample/README.md")), /model-labelled/);
  });
  await t.step("its documents are not a few templates", () => {
    assert.equal(new Set(all.map(({ tokens }) => tokens.join(" "))).size, all.length);
    const fours = all.flatMap(({ labels }) =>
      labels.slice(3).map((_, i) => labels.slice(i, i + 4).join(" "))
    );
    assert.ok(new Set(fours).size > 0.9 * fours.length);
  });
  await t.step("both files have every kind of error", () => {
    for (const part of [train, test]) {
      assert.ok(Math.min(...Object.values(countCategories(part).erroneous)) >= 10);
    }
  });
  await t.step("some tokens are settled only by context, and measurements look alike", () => {
    for (const token of ["l", "r", "."]) {
      assert.ok([...labels.get(token)!.values()].filter((count) => count >= 10).length >= 2, token);
    }
    const measurements = pairsOf(all).filter(([token]) => /^\d+'h$/.test(token));
    assert.ok(new Set(measurements.map(([token]) => token)).size >= 10);
    for (const [token, label] of measurements) assert.equal(label, `${token.slice(0, -1)} high`);
  });
  await t.step("a form that is no English word has one label, but for the listed ones", () => {
    const several = [...labels].filter(([token, seen]) => seen.size > 1 && !isEnglish(token)).map(([token]) =>
      token
    );
    assert.deepEqual(several.sort(), ["#", ".", "2", "co", "insp"]);
  });
  await t.step("no label uses a form that is always corrected elsewhere", () => {
    const words = new Set(all.flatMap((document) => document.labels.flatMap((label) => label.split(" "))));
    const wrong = [...words].filter((word) => !isEnglish(word) && labels.get(word)?.has(word) === false);
    assert.deepEqual(wrong, []);
  });
});
