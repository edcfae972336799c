import assert from "node:assert/strict";
import * as fc from "fast-check";
import { datasetOf, loadDataset } from "../../lib/data/dataset.ts";
import { isAtHand, localCopy } from "../../lib/data/download.ts";
import { sourceOf } from "../../lib/data/sources.ts";
import { type PrecisionRecall, score } from "../../lib/evaluation/metrics.ts";
import { countNgrams } from "../../lib/learn/ngrams.ts";
import { loadModel, type Model } from "../../lib/models/model.ts";
import { trainModel } from "../../lib/models/train.ts";
import { CanonicalLexicon } from "../../lib/systems/ihs/canonical.ts";
import { Corrector, SVM_FEATURES } from "../../lib/systems/ihs/did_you_mean.ts";
import { countSlips, logChanceOfTyping } from "../../lib/spelling/channel/mod.ts";
import { crfAttributes, crfFeatures, type FeatureSet } from "../../lib/systems/ihs/features.ts";
import { countChanges, countPairs, NormalisationLexicon } from "../../lib/systems/ihs/lexicon.ts";
import { ihs, IhsNormaliser } from "../../lib/systems/ihs/mod.ts";
import { parseVarcon } from "../../lib/systems/ihs/varcon.ts";
import { JinCandidates } from "../../lib/systems/jin/candidates.ts";
import { jinFeatures } from "../../lib/systems/jin/features.ts";
import { jaccardSimilarity, jin } from "../../lib/systems/jin/mod.ts";
import { similarityFeatures, SimilarityIndex } from "../../lib/systems/jin/similarity.ts";
import { countLabels } from "../../lib/data/label_counts.ts";
import { partsOfSpeech } from "../../lib/text/part_of_speech.ts";
import { scratch } from "../scratch.ts";

/** `"u>you fell"` is two tokens, of which the first changes. `_` is a space in a label. */
function labelled(text: string) {
  const pairs = text.split(" ").map((pair) => pair.split(">"));
  return {
    tokens: pairs.map(([token]) => token!),
    labels: pairs.map(([token, label]) => (label ?? token!).replaceAll("_", " ")),
  };
}

async function normalised(model: Pick<Model, "predict">, text: string) {
  return (await model.predict([{ tokens: text.split(" ") }]))[0]!.labels.join(" ");
}

const sample = await loadDataset("sample");
const trained = new Map<string, Promise<Model>>();
const quick = (system: string) =>
  trained.getOrInsertComputed(system, () => trainModel(sample, { system, preset: "quick" }));

Deno.test("the lexicon puts the commonest variant first; training, then the later list, wins a tie", () => {
  const changes = countChanges([labelled("UR>your ur>you're ur>you're ur wit>with the")], "lower");
  const listed = countPairs([[["wit", "white"], ["bc", "before"]], [["BC", "because"], ["a", "A"]]], "lower");
  const lexicon = new NormalisationLexicon(changes, listed, "lower");
  assert.deepEqual(lexicon.variants("Ur"), [["you're", 2], ["your", 1]]);
  assert.deepEqual(lexicon.variants("wit"), [["with", 1], ["white", 1]]);
  assert.deepEqual(lexicon.variants("bc"), [["because", 1], ["before", 1]]);
  assert.ok(!lexicon.has("the") && !lexicon.has("a"));
});

Deno.test("each of the CRF's feature sets adds to the one before", () => {
  const attributes = (features: FeatureSet) =>
    crfAttributes(["@bob", "Pls", "x-ray", "zzzzzzz"], {
      features: crfFeatures(features),
      lexicon: new NormalisationLexicon(new Map(), countPairs([[["pls", "please"]]], "lower"), "lower"),
      canonical: new CanonicalLexicon(["pulse"]),
      convention: { case: "lower", placeholders: true },
    });
  const tokens = ["token=pls", "left=<mention>", "right=x-ray", "alphanumeric=true"];
  const dictionaries = [...tokens, "lexicon=true", "canonical=false"], all = attributes("all");
  assert.deepEqual(attributes("tokens")[1], tokens);
  assert.deepEqual(attributes("dictionaries")[1], dictionaries);
  assert.deepEqual(all[1], [...dictionaries, "length=3", "vowels=0", "length,vowels=3,0", "near=true"]);
  assert.ok(all[2]!.includes("alphanumeric=false") && all[3]!.includes("near=false"));
});

Deno.test("VarCon's questionable, rare and capitalised spellings stay", () => {
  const lines = [
    "# blor <verified> (level 10)",
    "A Cv: blor / B C: blour / Bx: blur # a note",
    "A: Blor / B: Blour",
    "A B: snize | one sense",
    "A: snise / B: snize | another sense",
    "A: frop / B: froppe | <N>",
    "A: frap / B: froppe | <V>",
    "_: plim / _v: plimm",
    "## A: a / B: comment",
    "# zorize (level 95)",
    "A Z: zorize / B: zorise",
  ];
  assert.deepEqual([...parseVarcon(lines.join("\r\n"))], [["blour", "blor"]]);
});

Deno.test("American spelling applies to tokens and to the lexicon's variants", async (t) => {
  const documents = Array(20).fill(labelled("my fav>favourite hat"));
  const model = await trainModel(datasetOf(documents), {
    system: "ihs",
    settings: { features: "tokens", didYouMean: false },
  });
  const state = await (model.normaliser as IhsNormaliser).state();
  const check = async (spellings: Map<string, string>) => {
    const speller = (letterCase: "lower" | "cased") =>
      ihs.restore({ ...state, spellings }, { case: letterCase, placeholders: true });
    assert.equal(
      await normalised(await speller("lower"), "my fav Colour #colour"),
      "my favorite color #colour",
    );
    assert.equal(await normalised(await speller("cased"), "Colour prize"), "Color prize");
  };
  await check(new Map([["favourite", "favorite"], ["colour", "color"]]));
  const varcon = sourceOf("lexicons/varcon.txt");
  await t.step({
    name: "with the real VarCon",
    ignore: !isAtHand(varcon),
    fn: () => check(parseVarcon(Deno.readTextFileSync(localCopy(varcon)!))),
  });
});

Deno.test("the error model prefers slips that it has seen", () => {
  const slips = [countSlips([["goin", "going"], ["doin", "doing"], ["teh", "the"], ["lol", "laughing"]])];
  assert.equal(logChanceOfTyping(slips, "sing", "sing"), 0);
  assert.equal(logChanceOfTyping(slips, "sing", "sin"), Math.log(2.5 / 32));
  assert.equal(logChanceOfTyping(slips, "then", "tehn"), Math.log(1.5 / 31));
  assert.equal(logChanceOfTyping([], "sing", "sin"), Math.log(0.5 / 30));
});

Deno.test("did-you-mean offers typos, shortened repeats and splits, after no correction", () => {
  const canonical = new CanonicalLexicon(["beautiful", "smile", "to", "see", "Paris"]);
  const corrector = new Corrector(
    { canonical, slips: [], language: countNgrams([["to", "see"]]) },
    SVM_FEATURES,
  );
  const rivals = (token: string) => corrector.corrections(token, "", "").map(({ word }) => word);
  assert.deepEqual(rivals("beutiful"), ["beutiful", "beautiful"]);
  assert.deepEqual(rivals(`smil${"e".repeat(500)}`).slice(1), ["smile"]);
  assert.deepEqual(rivals("tosee"), ["tosee", "see", "to see"]);
  for (const token of ["smile", "paris", "sm1le", "@smile", ""]) assert.deepEqual(rivals(token), []);
  const [, distance, , common, proper, capitalised] = corrector.corrections("Pariss", "", "")[1]!.features;
  assert.deepEqual([distance, common, proper, capitalised], [1, 0, 1, 1]);
});

Deno.test("ihs corrects unseen words only above its threshold, and says which stage did what", async () => {
  const { normaliser, convention } = await quick("ihs"), state = await (normaliser as IhsNormaliser).state();
  const tokens = "ee hurt hisleg on the laddder".split(" ");
  const changes = async (threshold: number) => {
    const didYouMean = { ...state.didYouMean!, threshold };
    const [edits] = await new IhsNormaliser({ ...state, didYouMean }, convention).propose([{ tokens }]);
    return edits!.map(({ replacement, source }) => `${replacement}: ${source}`);
  };
  const lexicon = "employee: ihs lexicon";
  assert.deepEqual(await changes(0.5), [lexicon, "his leg: ihs did-you-mean", "ladder: ihs did-you-mean"]);
  assert.deepEqual(await changes(1), [lexicon]);
});

Deno.test("the user's lexicon adds to what ihs knows", async () => {
  using files = scratch();
  const lexicon = files.write("pairs.csv", "from,to\nxfmrz,transformers\n");
  const settings = { didYouMean: false };
  const model = await trainModel(sample, { system: "ihs", preset: "quick", lexicon, settings });
  assert.equal(await normalised(model, "check the xfmrz today"), "check the transformers today");
});

Deno.test("Jin's similarity compares marked bigrams and skip-bigrams", () => {
  assert.deepEqual([...similarityFeatures("love")], ["$lo", "ov", "ve$", "$l|v", "o|e$"]);
  // Both have $lo, ov, ve$ and o|e$; $l|v, oo, $l|o, o|o and o|v belong to one.
  assert.equal(jaccardSimilarity("love", "looooove"), 4 / 9);
  assert.equal(jaccardSimilarity("", "a"), 0);
});

Deno.test("the similarity index finds what a scan finds", () => {
  const word = fc.stringMatching(/^[abc]{1,6}$/);
  const property = fc.property(fc.array(word), word, (forms, query) => {
    const similar = forms.filter((form) => form !== query && jaccardSimilarity(query, form) > 0)
      .sort((a, b) => jaccardSimilarity(query, b) - jaccardSimilarity(query, a));
    assert.equal(new SimilarityIndex(forms).nearest(query), similar[0]);
  });
  fc.assert(property, { seed: 1 });
});

Deno.test("Jin's candidates: the token, its labels, a split, and a similar word if letters repeat", () => {
  const counts = countLabels([labelled("love ur>your ur>your ur>you're ur car")], "lower");
  const candidates = new JinCandidates(counts, "lower");
  const of = (token: string) => candidates.of(token).map(({ label, source }) => `${source} ${label}`);
  assert.deepEqual(of("UR"), ["token ur", "training your", "training you're"]);
  assert.deepEqual(jinFeatures(false).map(({ compute }) => compute(candidates.of("ur")[1])), [
    4,
    0.5,
    0,
    2,
    4,
    2,
  ]);
  assert.deepEqual(of("loveyourcar"), ["token loveyourcar", "split love your car"]);
  assert.deepEqual(of("looove"), ["token looove", "similar love"]);
  assert.deepEqual(of("lovd"), ["token lovd"]);
});

Deno.test("every token gets one part of speech", () => {
  const tags = partsOfSpeech(["@bob", "the", "pump", "failed", "3", "!!!", "__proto__", "", "."]);
  assert.deepEqual(tags, ["mention", "DT", "NN", "VBD", "CD", "SYM", "NNP", "SYM", "."]);
});

Deno.test("quick scores are pinned to each system's version", async () => {
  const f1 = async (system: string) =>
    score(sample.test, await (await quick(system)).predict(sample.test)).paper.f1.toFixed(4);
  const { crf } = await (await quick("ihs")).artefacts(sample.test) as { crf: PrecisionRecall };
  assert.deepEqual([ihs.version, await f1("ihs"), crf.f1.toFixed(4)], [1, "0.7503", "0.7827"]);
  assert.deepEqual([jin.version, await f1("jin")], [1, "0.7486"]);
});

for (const system of ["ihs", "jin"]) {
  Deno.test(`${system} predicts the same once saved and loaded, on odd documents too`, async () => {
    using files = scratch();
    const model = await quick(system);
    await model.save(files.path("model"));
    const odd = [[], ["constructor", "__proto__", "", "😀😀", "İİ", "ab".repeat(50_000), "1".repeat(50_000)]];
    const documents = [...sample.test.slice(0, 30), ...odd.map((tokens) => ({ tokens }))];
    const edits = await model.propose(documents);
    assert.deepEqual(await (await loadModel(files.path("model"))).propose(documents), edits);
    assert.ok(edits.flat().every(({ confidence }) => confidence > 0 && confidence <= 1));
    assert.deepEqual(edits.slice(30), [[], []]);
  });

  Deno.test(`${system} learns from a handful of cased documents, or from one with no change`, async () => {
    const texts = ["Das is>ist gut", "ich>Ich hab>habe Zeit", "so nen>einen Tag", "Wir gehn>gehen heim"];
    const train = (lines: string[]) => trainModel(datasetOf(lines.map(labelled)), { system });
    assert.equal(await normalised(await train(texts), "ich hab Zeit"), "Ich habe Zeit");
    assert.equal(await normalised(await train(["all well"]), "all is welll"), "all is welll");
  });
}
