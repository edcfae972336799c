import { deepEqual, equal, ok, rejects } from "node:assert/strict";
import * as fc from "fast-check";
import { applyScript, datasetOf, editDistance, editScript, labelsOf, loadModel } from "../../lib/mod.ts";
import { Normaliser, Parameters, Stopped, sum, tf, trainModel, useBackend } from "../../lib/mod.ts";
import { findTable } from "../../lib/experiments/find_table.ts";
import { flaggerNetwork } from "../../lib/systems/post/flagger.ts";
import { Alphabet } from "../../lib/systems/characters/alphabet.ts";
import { charGruNetwork } from "../../lib/systems/characters/char_gru.ts";
import { conformer } from "../../lib/systems/characters/conformer.ts";
import { tokenExamples } from "../../lib/systems/characters/distinct_tokens.ts";
import { assertClose } from "../close.ts";
import fixture from "../fixtures/characters.json" with { type: "json" };
import { scratch } from "../scratch.ts";

await useBackend();

/** A document from `token` and `token>label` items, with `_` for a space. */
function document(text) {
  const pairs = text.split(" ").map((item) => item.split(">"));
  return {
    tokens: pairs.map(([token]) => token),
    labels: pairs.map(([token, label]) => (label ?? token).replaceAll("_", " ")),
  };
}
const TRAIN = [
  "the ee>employee cut his l>left hand",
  "the ee>employee hurt her l>left knee omg>oh_my_god",
  "a 5 l>litre drum fell on the fork>forklift lift>",
  "@pat the pump is sooooo>so hot",
  "he had 9 l>litre of oil",
  "she hit his l>left foot",
].map(document);
const tiny = datasetOf(TRAIN);

const SIZES = {
  "char-gru": { hidden: 48, epochs: 60, batch: 10, rate: 0.02 },
  "deep-encoding": { length: 9, epochs: 60, flaggerEpochs: 50, batch: 16 },
  "contextual-lstm": { networks: 2, epochs: 40 },
};
/** Each system's version, and its loss in the second epoch. */
const PINNED = { "char-gru": [1, 2.7067], "deep-encoding": [1, 3.36305], "contextual-lstm": [1, 2.02778] };

async function train(system, options = {}, dataset = tiny) {
  using files = scratch();
  files.setEnv("LEXNORM_CACHE", files.path("cache"));
  return await trainModel(dataset, { system, preset: "quick", settings: SIZES[system], ...options });
}
const labelsFor = async (normaliser, text) =>
  (await normaliser.predict([{ tokens: text.split(" ") }]))[0].labels;

for (const [system, [version, loss]] of Object.entries(PINNED)) {
  Deno.test(`${system} learns, leaves alone what it can't read, is saved whole and frees its tensors`, async () => {
    using files = scratch();
    const tensors = tf.memory().numTensors;
    {
      using model = await train(system);
      equal(model.info.versions[system], version);
      const text = "The EE omg sooooo fork lift";
      deepEqual(await labelsFor(model, text), ["The", "employee", "oh my god", "so", "forklift", ""]);
      const unreadable = ["e".repeat(100_000), "eé", "ee😀", "@ee", "#lol", "https://ee", ""];
      deepEqual(await model.propose([{ tokens: unreadable }, { tokens: [] }]), [[], []]);
      deepEqual(await model.propose([]), []);

      const edits = await model.propose(TRAIN);
      ok(edits.flat().every(({ confidence }) => confidence > 0 && confidence <= 1));
      await model.save(files.path("model"));
      using loaded = await loadModel(files.path("model"));
      deepEqual(await loaded.propose(TRAIN), edits);

      const readings = [(await labelsFor(model, "his l hand"))[1], (await labelsFor(model, "5 l drum"))[1]];
      deepEqual(readings, ["left", system === "contextual-lstm" ? "litre" : "left"]);
      assertClose([model.info.curve[1].loss], [loss], 1e-3, system);
    }
    equal(tf.memory().numTensors, tensors);
  });

  Deno.test(`${system} trains on documents in which nothing changes`, async () => {
    using model = await train(system, { settings: { epochs: 30 } }, datasetOf([document("all is well")]));
    deepEqual(await labelsFor(model, "all is well"), ["all", "is", "well"]);
  });
}

Deno.test("under the cased convention, a character model learns capitals", async () => {
  const dataset = datasetOf([document("i>I saw Pat"), document("PUMP>pump i>I saw")]);
  using model = await train("char-gru", { settings: { hidden: 16, epochs: 60, rate: 0.05 } }, dataset);
  deepEqual(await labelsFor(model, "i saw Pat PUMP"), ["I", "saw", "Pat", "pump"]);
});

Deno.test("with patience, a character network stops on held-out documents", async () => {
  using model = await train("char-gru", { settings: { hidden: 8, epochs: 4, patience: 2, checkEvery: 2 } });
  deepEqual(model.info.curve.map(({ dev }) => dev >= 0 && dev <= 1), [false, true, false, true]);
});

Deno.test("a training of several networks goes on after Stop to the same result", async () => {
  using files = scratch();
  files.setEnv("LEXNORM_CACHE", files.path("cache"));
  const options = { system: "contextual-lstm", preset: "quick", settings: { networks: 2, epochs: 3 } };
  const stop = new AbortController();
  const progress = ({ task }) => task.endsWith("network 2") && stop.abort();
  await rejects(trainModel(tiny, { ...options, monitor: { signal: stop.signal, progress } }), Stopped);
  using resumed = await trainModel(tiny, options), whole = await trainModel(tiny, options);
  deepEqual(await resumed.normaliser.state(), await whole.normaliser.state());
});

Deno.test("the flagger vetoes any system's edits, a merge whole, after the dictionary", async () => {
  using files = scratch();
  using model = await train("lookup", { flagger: true, settings: { "flagger.epochs": 30 } });
  const tokens = ["ee", "pump", "fork", "pump", "the", "hand", "é"];
  const spans = [[0, 1], [1, 2], [2, 4], [4, 6], [6, 7]];
  const edits = spans.map(([start, end]) => ({
    start,
    end,
    replacement: "x",
    confidence: 1,
    source: "test",
  }));
  const meddler = new class extends Normaliser {
    propose = () => Promise.resolve([edits]);
  }(model.convention);
  await model.save(files.path("model"));
  using loaded = await loadModel(files.path("model"));
  for (const each of [model, loaded]) {
    const [kept] = await each.withPost(["flagger"], meddler).propose([{ tokens }]);
    deepEqual(labelsOf(tokens, kept), ["x", "pump", "x", "", "the", "hand", "x"]);
  }
  const [both] = await model.withPost(["dictionary", "flagger"], meddler).predict([{ tokens }]);
  deepEqual(both.labels, ["employee", "pump", "forklift", "pump", "the", "hand", "x"]);
});

Deno.test("the flagger's weights are pinned to its version", async () => {
  let losses;
  const progress = ({ task, curve }) => task === "Training the flagger" && (losses = curve);
  using model = await train("lookup", { flagger: true, monitor: { progress } });
  equal(model.info.versions.flagger, 1);
  assertClose([losses[1].loss], [0.33818], 1e-3, "flagger");
});

Deno.test("the networks of char-gru and the flagger agree with PyTorch", async () => {
  for (const [name, build, layers] of [["charGru", charGruNetwork, 2], ["flagger", flaggerNetwork, 1]]) {
    const { weights, logits } = fixture[name];
    const parameters = new Parameters(
      new Map(Object.entries(weights).map(([k, v]) => [k, Float32Array.from(v)])),
    );
    const network = build(parameters, fixture.symbols, { ...fixture, layers, dropout: 0 });
    const ours = tf.tidy(() => network.logits(fixture.inputs));
    assertClose(await ours.data(), logits, 1e-5, name);
    ours.dispose();
    parameters.dispose();
  }
});

Deno.test("more padding changes none of char-gru's earlier outputs", async () => {
  const parameters = new Parameters(1);
  const network = charGruNetwork(parameters, 5, { width: 3, hidden: 4, layers: 2, dropout: 0 });
  const [short, long] = tf.tidy(() => [network.logits([[1, 2, 0]]), network.logits([[1, 2, 0, 0, 0, 0]])]);
  assertClose((await long.data()).subarray(0, short.size), await short.data());
  tf.dispose([short, long]);
  parameters.dispose();
});

Deno.test("a token's labels share its weight in proportion to their counts", () => {
  const documents = [document(`${"u>you ".repeat(12)}u u u u ok @pat 42`)];
  const alphabet = Alphabet.of(documents, { case: "lower", placeholders: true }, true);
  const weights = (power) => {
    const examples = tokenExamples(
      documents,
      alphabet,
      power,
      ({ label }) => ({ input: [], classes: [label] }),
    );
    const byLabel = Map.groupBy(examples, ({ classes }) => classes[0]);
    return Object.fromEntries(
      [...byLabel].map(([label, all]) => [label, sum(all.map(({ weight }) => weight))]),
    );
  };
  deepEqual(weights(1), { you: 12, u: 4, ok: 1 });
  deepEqual(weights(0.5), { you: 3, u: 1, ok: 1 });
  deepEqual(weights(0), { you: 0.75, u: 0.25, ok: 1 });
});

Deno.test("an edit script is shortest, gives the label back, and carries over to other tokens", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", " ", "😀"), maxLength: 8 });
  fc.assert(
    fc.property(text, text, (token, label) => {
      const script = editScript(token, label), narrow = (each) => each.replaceAll("😀", "c");
      equal(applyScript(token, script), label);
      const cost = sum(script.map(([, removed, written]) => Math.max(removed, [...written].length)));
      equal(cost, editDistance(narrow(token), narrow(label)));
    }),
    { seed: 1, numRuns: 300 },
  );
  equal(applyScript("dey", editScript("dese", "these")), "they");
  equal(applyScript("doin", editScript("goin", "going")), "doing");
  equal(applyScript("in", editScript("goin", "going")), undefined);
});

Deno.test("the conformer takes the nearest label, however far, and the commonest in a tie", () => {
  const conform = conformer(["", "hand", "band", "laughing out loud"]);
  deepEqual(["band", "xand", "laugn ut lod", "q", ""].map(conform), [
    "band",
    "hand",
    "laughing out loud",
    "hand",
    "",
  ]);
});

Deno.test("Table 7 has the paper's figures, and its word model for each dataset", async () => {
  const { cells } = await findTable("table7");
  const cell = (dataset, variant) =>
    cells.find((each) => each.dataset === dataset && each.variant === variant);
  equal(cell("twitter", "char-flagger").published, 0.8102);
  equal(cell("maintnorm-lower", "char").published, undefined);
  deepEqual(["twitter", "us-accidents-1k"].map((name) => cell(name, "word").request.embedding), [
    "elmo",
    "cauchy",
  ]);
});
