import assert from "node:assert/strict";
import { projectPath } from "../../lib/base/paths.ts";
import { loadDataset, pairedDifference, predictionsOf, storedRun, writeDocuments } from "../../lib/mod.ts";
import { lexnorm } from "../command.ts";
import { scratch } from "../scratch.ts";

const STORED = { LEXNORM_RESULTS: projectPath("results") };

Deno.test("compare takes a dataset or a file, and runs or files of predictions", async () => {
  using files = scratch();
  const { test } = await loadDataset("sample"), gold = projectPath("data/sample/test.norm");
  const words = await storedRun({ dataset: "sample", flagger: true });
  const letters = await storedRun({ dataset: "sample", system: "char-gru", flagger: true });
  await writeDocuments(files.path("letters.norm"), predictionsOf(letters, test));
  const compare = (...args) => lexnorm(files, ["compare", ...args], STORED);

  const { a, b, ...paired } = JSON.parse((await compare("sample", words.id, letters.id, "--json")).out);
  assert.deepEqual(
    paired,
    pairedDifference(test, [predictionsOf(words, test)], [predictionsOf(letters, test)]),
  );
  assert.equal(paired.difference, words.scores.model.paper.f1 - letters.scores.model.paper.f1);
  assert.equal(
    a.mends - a.breaks - b.mends + b.breaks,
    letters.artefacts.errors.all - words.artefacts.errors.all,
  );
  const { out } = await compare(gold, words.id, "letters.norm");
  assert.ok(out.includes(`A less B: ${paired.difference.toFixed(4)}`), out);
  assert.match(out, new RegExp(`only B mends +${b.mends} +\\S+ → `));

  const tweets = await storedRun({ dataset: "twitter", system: "lookup" });
  files.write("short.norm", "ee\temployee\n");
  for (
    const [args, message] of [
      [["sample", words.id, tweets.id], `not the documents that the run ${tweets.id}`],
      [["sample", "0123456789abcdef", words.id], "No stored run has the id"],
      [["sample", words.id, "short.norm"], "short.norm: it does not match sample"],
      [["tweeter", words.id, words.id], "neither a file nor one of"],
    ]
  ) {
    const { code, out, err } = await compare(...args);
    assert.deepEqual(
      [code, out, err.trim().split("\n").length, err.includes(message)],
      [1, "", 1, true],
      err,
    );
  }
});
