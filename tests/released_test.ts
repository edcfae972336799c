/** Holds this commit to every release. tools/fixtures/release.ts makes a release's folder; never edit one. */
import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Command } from "commander";
import { projectPath } from "../lib/base/paths.ts";
import { COMMANDS } from "../lib/cli/commands.ts";
import * as lexnorm from "../lib/mod.ts";
import { scratch } from "./scratch.ts";

/** Runs that stay stored, but that their request no longer finds, since its preset was changed on purpose. */
const SUPERSEDED = ["cfb5cda599bc498d"];
/** Systems that have a higher version now. Their runs stay stored, and their requests find those of today. */
const IMPROVED = ["ranker"];
/**
 * Runs that were stored again on another processor, each with its F1 there. This is BERT's cell of Figure 4: its losses
 * agree with the released ones to six digits for three epochs, and then the rounding of BERT's products tells.
 */
const STORED_AGAIN = { "92fb438bff42dd35": 0.7710280373831776 };
/**
 * Rows that cleaning now leaves as they were typed. The model saw `rep` as "repair" as often as "replace", and the
 * release's guess was wrong in the first two. The model's own edits are unchanged: the screen holds them back.
 */
const LEFT_ALONE = [
  "rep leak in raw water line near # 4 tank",
  "rep crack in dump body floor",
  "rep l wiper arm",
];

const readJson = (...parts) => JSON.parse(Deno.readTextFileSync(join(...parts)));

function assertOffered({ exports, methods = [], ...commands }) {
  const program = new Command();
  for (const addCommand of COMMANDS) addCommand(program);
  const flagsOf = (words) => {
    const command = words.split(" ").reduce(
      (at, word) => at?.commands.find((c) => c.name() === word),
      program,
    );
    return command ? ["--help", ...command.options.map(({ long }) => long)] : [];
  };
  assert.deepEqual([
    ...exports.filter((name) => lexnorm[name] === undefined),
    ...methods.filter((name) => !(name.split(".")[1] in (lexnorm[name.split(".")[0]]?.prototype ?? {}))),
    ...Object.entries(commands).flatMap(([words, flags]) =>
      flags.filter((flag) => !flagsOf(words).includes(flag)).map((flag) => `${words} ${flag}`)
    ),
  ], []);
}

for (const folder of globSync(projectPath("tests/fixtures/released/*/offered.json")).map(dirname)) {
  const commit = basename(folder);

  Deno.test(`${commit}: its models open and make the same edits, as surely`, async (test) => {
    const probe = await lexnorm.readDocuments(join(folder, "probe.norm"));
    for (const [name, stages] of Object.entries(readJson(folder, "edits.json"))) {
      await test.step(name, async () => {
        using model = await lexnorm.loadModel(join(folder, "models", `${name}.model`));
        // Backends round differently.
        const tolerance = model.info.backend ? 1e-3 : 1e-5;
        for (const [stage, wanted] of Object.entries(stages)) {
          const edits = (await model.withPost(stage === "model" ? [] : [stage]).propose(probe))
            .flatMap((edits, d) => edits.map((e) => [d, e.start, e.end, e.replacement, e.confidence]));
          assert.deepEqual(edits.map((edit) => edit.slice(0, 4)), wanted.map((edit) => edit.slice(0, 4)));
          assert.deepEqual(edits.filter((edit, i) => !(Math.abs(edit[4] - wanted[i][4]) <= tolerance)), []);
        }
      });
    }
  });

  Deno.test(`${commit}: each of its runs is still stored, and found by its own request`, async () => {
    const stored = new Map((await lexnorm.listRuns({ publishedOnly: true })).map((run) => [run.id, run]));
    const lost = [];
    for (const [id, { request, f1 }] of Object.entries(readJson(folder, "runs.json"))) {
      assert.equal(stored.get(id)?.scores.model.paper.f1, STORED_AGAIN[id] ?? f1, `the record ${id}`);
      if (SUPERSEDED.includes(id)) continue;
      const found = await lexnorm.findRun(request, { publishedOnly: true });
      if (IMPROVED.includes(request.system) ? !found : found?.id !== id) {
        lost.push(`${id} ${JSON.stringify(request)}`);
      }
    }
    assert.deepEqual(lost, []);
  });

  Deno.test(`${commit}: its run records open, and their predictions give their scores`, async () => {
    using files = scratch();
    files.setEnv("LEXNORM_RESULTS", folder);
    const runs = await lexnorm.listRuns(), index = readJson(folder, "runs.json");
    const sample = await lexnorm.loadDataset("sample");
    assert.equal(runs.length, globSync(join(folder, "runs/*.json")).length);
    for (const run of runs) {
      assert.equal(run.scores.model.paper.f1, index[run.id].f1);
      assert.ok(run.predictions.model.edits.every(Number.isInteger));
      for (const stage of run.config.dataset === "sample" ? Object.keys(run.scores) : []) {
        const predicted = lexnorm.predictionsOf(run, sample.test, stage);
        assert.deepEqual(lexnorm.score(sample.test, predicted).paper, run.scores[stage].paper);
      }
    }
  });

  Deno.test(`${commit}: its drafts and its dictionary mean what they meant`, async () => {
    for (const [name, wanted] of Object.entries(readJson(folder, "drafts.json"))) {
      const { documents, misaligned } = await lexnorm.checkDataset(join(folder, name));
      assert.deepEqual([documents.map(({ tokens, labels }) => ({ tokens, labels })), misaligned], [
        wanted,
        [],
      ]);
    }
    const { texts, cleaned } = readJson(folder, "cleaned.json");
    const cleaner = await lexnorm.loadCleaner({
      dictionary: join(folder, "dictionary.csv"),
      model: join(folder, "models/lookup.model"),
    });
    assert.deepEqual(
      (await cleaner.clean(texts)).map(({ text }) => text),
      texts.map((text, i) => LEFT_ALONE.includes(text) ? text : cleaned[i]),
    );
  });

  Deno.test(`${commit}: each of its exports, methods and flags is still there`, () => {
    assertOffered(readJson(folder, "offered.json"));
  });

  // Larger models of the release are kept outside the project, beside the mirror of the data.
  const mirror = Deno.env.get("LEXNORM_MIRROR") || projectPath("../shared/data");
  const shared = join(mirror, "../released", commit), ignore = !existsSync(shared);

  Deno.test(`${commit}: the models beside the mirror predict the same labels`, { ignore }, async (test) => {
    assertOffered(readJson(shared, "offered.json"));
    const probe = await lexnorm.readDocuments(join(shared, "probe.norm"));
    const paths = globSync(join(shared, "*.model")).sort();
    assert.ok(paths.length > 0);
    for (const path of paths) {
      await test.step(basename(path), async () => {
        using model = await lexnorm.loadModel(path);
        const wanted = await lexnorm.readLabelled(path.replace(/model$/, "norm"));
        const labelsOf = (documents) => documents.map(({ labels }) => labels);
        assert.deepEqual(labelsOf(await model.predict(probe)), labelsOf(wanted));
      });
    }
  });
}
