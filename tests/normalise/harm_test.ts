import assert from "node:assert/strict";
import * as fc from "fast-check";
import { sum } from "../../lib/base/collections.ts";
import { projectPath } from "../../lib/base/paths.ts";
import { datasetOf, isDatasetAtHand, loadDataset } from "../../lib/data/dataset.ts";
import { trainModel } from "../../lib/models/train.ts";
import { guarded } from "../../lib/normalise/guards/mod.ts";
import { loadCleaner } from "../../lib/normalise/mod.ts";
import { loadVocabulary } from "../../lib/spelling/vocabulary/mod.ts";
import { tokenise } from "../../lib/text/tokenise.ts";
import { detokenise } from "../../tools/running_text.ts";
import { lexnorm } from "../command.ts";
import { scratch } from "../scratch.ts";
import { check, modelOf, table } from "./stand_ins.ts";

const linesOf = (path) =>
  Deno.readTextFileSync(projectPath("tests/fixtures", path)).split("\n").filter((line) =>
    /^(?!# )./.test(line)
  );
const released = (name) => projectPath("tests/fixtures/released/f1d2078/models", `${name}.model`);

/** Every way to choose from each `{a|b}`. The first is the input. */
function formsOf(line) {
  const [, start, choices, end] = /^(.*?)\{(.*?)\}(.*)$/.exec(line) ?? [];
  return choices ? choices.split("|").flatMap((choice) => formsOf(start + choice + end)) : [line];
}

const CASES = linesOf("harm/cases.jsonl").map((line) => JSON.parse(line));
const KINDS = linesOf("harm/kinds.txt").map(formsOf).map((right) => ({ input: right[0], right }));
const PROSE = linesOf("correct/prose.txt"), TRAPS = linesOf("correct/traps.txt");

async function harmed(cleaner, cases) {
  const cleaned = await cleaner.clean(cases.map(({ input }) => input));
  return cleaned.map(({ text }) => text).filter((text, i) => !cases[i].right.includes(text));
}

async function assertHarmless(cleaner, lines) {
  const edits = (await cleaner.clean(lines)).flatMap(({ edits }) => edits);
  const tokens = sum(lines.map((line) => tokenise(line).length));
  assert.ok(tokens > 1000 && 1000 * edits.length <= tokens, JSON.stringify(edits));
}

async function adviceOn(model, texts) {
  const cleaner = await loadCleaner({ model });
  await cleaner.clean(texts);
  return cleaner.advice();
}

/** A model that looks tokens up, and so trains at once. */
function lookupOf(rows, letterCase = "lower") {
  const documents = rows.map((row) => {
    const pairs = row.split(" ").map((pair) => pair.split(">"));
    return {
      tokens: pairs.map(([token]) => token),
      labels: pairs.map((pair) => pair.at(-1).replaceAll("_", " ")),
    };
  });
  return trainModel(datasetOf(documents), { system: "lookup", settings: { case: letterCase } });
}

const TWEETS = [
  "@sam omg u have to see this lol",
  "idk why im still awake tbh",
  "ugh gotta work tmrw #mondays",
  "haha ur the best, luv ya",
  "@kim wanna get food later? plz say yes",
];
const SPANISH = [
  "El trabajador se cayó de la escalera y se lastimó la mano.",
  "La bomba tiene una fuga de aceite desde la semana pasada.",
  "Se cambió el filtro del motor y no hay agua en el tanque.",
];

Deno.test("the default model does no harm in its cases, whether or not it has learned from them", async () => {
  const cases = CASES.filter(({ model }) => model === null), cleaner = await loadCleaner();
  assert.deepEqual(await harmed(cleaner, cases), []);
  assert.deepEqual(await harmed(await cleaner.learn(cases.map(({ input }) => input)), cases), []);
  await assertHarmless(cleaner, PROSE);
  await assertHarmless(await cleaner.learn(PROSE), PROSE);
});

const OWN_FIELDS = {
  "us-accidents-1k": [
    "Ee was walking w/ a hyd hose when he hurt his sholder.",
    "Employee was walking with a hydraulic hose when he hurt his shoulder.",
  ],
  twitter: [
    "@sam u kno im comin tmrw cause ppl r waitin",
    "@sam you know i'm coming tomorrow because people are waiting",
  ],
};

for (const [model, own] of Object.entries(OWN_FIELDS)) {
  Deno.test(
    `${model} cleans its own field, and harms no other`,
    { ignore: !isDatasetAtHand(model) },
    async () => {
      const cleaner = await loadCleaner({ model });
      assert.deepEqual(await harmed(cleaner, CASES.filter((each) => each.model === model)), []);
      assert.deepEqual(await harmed(cleaner, KINDS), []);
      await assertHarmless(cleaner, PROSE);
      await assertHarmless(cleaner, TRAPS);
      assert.equal((await cleaner.clean([own[0]]))[0].text, own[1]);

      const rows = (await loadDataset(model)).train.slice(0, 30).map(({ tokens }) => detokenise(tokens).text);
      assert.equal(await adviceOn(cleaner.model, rows), undefined);
      assert.match(await adviceOn(cleaner.model, PROSE), /does not fit.*default model/);
    },
  );
}

Deno.test("a small model of the user's own harms no correct text", async () => {
  for (const name of ["lookup", "ranker", "ranker-cased", "ihs", "jin"]) {
    await assertHarmless(await loadCleaner({ model: released(name) }), PROSE);
  }
});

Deno.test("a small model's plain lessons hold in its rows, though most of their words are new to it", async () => {
  await check([
    ["clean & paint hand rails on level 3", "clean and paint hand rails on level 3"],
    [
      "emp thawed a frozen pipe for two hours with the temp at 15 below",
      "employee thawed a frozen pipe for two hours with the temperature at 15 below",
    ],
    "the temp agency sent two nurses",
    "Salt & Pepper opened in May.",
  ], { model: released("lookup") });
});

Deno.test("the lessons of a tiny model hold in any text, but not for a name, a noun or a label", async () => {
  const model = await lookupOf([
    "scrbr>scrubber blocked",
    "jan>january cause>because l>left knee",
    "line> bore",
  ]);
  await check([
    ["The scrbr in the north drift was blocked.", "The scrubber in the north drift was blocked."],
    ["hurt l knee", "hurt left knee"],
    "We asked Jan Novak to call.",
    "It was for a good cause.",
    "He wore size L gloves.",
    "the line was cut",
  ], { model });
});

/** Each list has the ways to write one negation or one amount. No word outside them is either. */
const MEANINGS = [
  "no not never none nothing without w/o cannot can't cant don't dont wasn't wasnt doesn´t isn’t can’t don’t wasn’t unable nor",
  "1 one",
  "2 two",
  "4 four",
  "10 ten",
  "100",
  "1.5",
  "1/2",
  "-5",
  "hundred",
  "half",
  "1st first",
  "3rd third",
].map((ways) => ways.split(" "));
const NEUTRAL =
  "now note on ever done with was can do does able number to too for then tent fist hat the belt ee hyd"
    .split(" ");
function meaningOf(text) {
  const found = text.toLowerCase().split(" ").flatMap((word) =>
    MEANINGS.find((ways) => ways.includes(word))?.[0] ?? []
  );
  return [found.filter((each) => each === "no").length, ...found.filter((each) => each !== "no")];
}
const WORD = fc.oneof(fc.constantFrom(...MEANINGS.flat()), fc.constantFrom(...NEUTRAL));
/** In the places that are left out, `no` may well be "number", and `w/o` a work order. */
const TEXT = fc.tuple(fc.array(WORD, { minLength: 1 }), fc.boolean())
  .map(([words, isCapitals]) => isCapitals ? words.join(" ").toUpperCase() : words.join(" "))
  .filter((text) => !/(on|to|the) no \d|no \d+ belt|the w\/o|w\/o (100|number|no|was|for|to)/i.test(text));

Deno.test("no edit of any span, by any model, adds or removes a negation or changes a quantity", async () => {
  const edit = fc.record({ length: fc.integer({ min: 1, max: 3 }), words: fc.array(WORD, { maxLength: 2 }) });
  let edits = 0;
  await fc.assert(
    fc.asyncProperty(TEXT, fc.array(edit, { minLength: 12 }), async (text, wanted) => {
      const propose = ([{ tokens }]) => {
        let start = 0;
        return Promise.resolve([
          wanted.map(({ length, words }) => (
            { start, end: start += length, replacement: words.join(" "), confidence: 1, source: "test" }
          )).filter(({ end }) => end <= tokens.length),
        ]);
      };
      const [cleaned] = await (await loadCleaner({ model: { ...table({}), propose } })).clean([text]);
      assert.deepEqual(meaningOf(cleaned.text), meaningOf(text), cleaned.text);
      edits += cleaned.edits.length;
    }),
    { seed: 1, numRuns: 2000 },
  );
  assert.ok(edits > 100, "harmless edits are still made");
});

Deno.test("nor does any edit of the default model or of a trained one", async () => {
  const texts = await fc.sample(TEXT, { seed: 2, numRuns: 500 });
  const cleaners = [await loadCleaner(), await loadCleaner({ model: released("ranker") })];
  for (const cleaner of [...cleaners, await cleaners[0].learn(texts)]) {
    const cleaned = (await cleaner.clean(texts)).map(({ text }) => text);
    assert.deepEqual(cleaned.filter((text, i) => `${meaningOf(text)}` !== `${meaningOf(texts[i])}`), []);
  }
});

/** A case is `before[from>to]after`. */
function guardedIn(written) {
  const [, before, from, to, after] = /^(.*)\[(.*)>(.*)\](.*)$/.exec(written);
  return { to, result: guarded({ before, from, after }, to) };
}

Deno.test("the guards let a right spelling-out through", async () => {
  await loadVocabulary();
  const held = [
    "A [20YOM>20 year old male] FELL",
    "AT [150FT>150 feet] AGL",
    "[NR4>number 4] ENGINE",
    "BURN TO 2 [L>left] HAND",
    "[L/H>left hand] DOOR",
    "[NAD>no acute distress]",
    "[N/A>not applicable]",
    "ran [w/o>without] oil",
    "raised [W/O>work order] 4471",
    "i [dont>don't] know",
    "[didn t>didn't] stop",
    "PUMP [INOP>inoperative]",
    "for 1 [min>minute]",
    "[NO>number] 2 ENGINE QUIT",
    "see report [no>number] 2281945",
    "nuts [+>and] bolts",
    "the [hose's>hoses] were cut",
    "went [in side>inside]",
    "4 ft x 6 [w>wide]",
    "[twleve>twelve] men",
    "[Hyd>hydraulic] Pump leaking",
    "[Rt>right] Hand was cut",
    "[Ee>employee] said that",
    "due in [Jan>january] or later",
    "saw the [Dr>doctor]. He was sent home",
    "a 25 [YO>year old] male",
  ].filter((each) => guardedIn(each).result !== guardedIn(each).to);
  assert.deepEqual(held, []);
});

Deno.test("the guards hold back what would change the meaning or the grammar", async () => {
  await loadVocabulary();
  const passed = [
    "a [notable>not able] fall",
    "was [inoperable>in operable]",
    "is [in stable>instable] condition",
    "left [unlockd>locked]",
    "was [nto>into] wearing",
    "he [didn>did] t stop",
    "it [doesn>does]&#39;t start",
    "there was [no>number] 2 engine",
    "due to [no>number] 2 way radio",
    "the [w/o>without] was closed",
    "type [III>i] fracture",
    "gives 40 [gph>mph]",
    "gives 9 [scfm>cfm]",
    "took 3 [h>high] to dry",
    "6 [mil>million] thick",
    "x [=>] y",
    "on the B[+>and] cable",
    "press the [#>number] key",
    "so good :[D>the]",
    "an [hyd>hydraulic] leak",
    "several [ee>employee] saw it",
    "the [ee's>employees] hand",
    "the [Dr>doctor].'s note",
    "fire [retardant>retard ant]",
    "a [wetbak>wetback]",
    "the [re tard>retard]",
    "[PG>page]&E cut the power",
    "[Lt>left]. Gray took the call",
    "on Pine [Dr>doctor] near the mine",
    "Mrs. [Eng>engine] called",
    "[Aug>august] Miller drove",
    "they told [Hyd>hydraulic] to stop",
    "[Laddar>ladder] was driving",
    "the [HR>hour] office",
    "his [co>company]-worker",
    "the [yo>year old] yo broke",
    "3 [m>year old male] deep",
    "on [Rt.>right] 9 at noon",
    "as was his [wont>won't].",
  ].filter((each) => guardedIn(each).result !== undefined);
  assert.deepEqual(passed, []);
  assert.equal(guardedIn("add 2 [tbsp>tablespoon] of oil").result, "tablespoons");
  assert.equal(guardedIn("the [approx>approximately] weight").result, "approximate");
  assert.equal(guardedIn("an [approx>approximately] 6 foot drop").result, "approximately");
});

Deno.test("a cased model chooses capitals in its own kind of row alone, and never with keepCase", async () => {
  const model = await lookupOf(["REPLACE>replace HYD>hydraulic PUMP>pump", "ac>AC FAN>fan"], "cased");
  const texts = ["REPLACE HYD PUMP", "ac FAN", "THE HYD LINE RAN PAST A PUMP IN THE YARD"];
  const cleaned = async (options) =>
    (await (await loadCleaner(options)).clean(texts)).map(({ text }) => text);
  const foreign = "THE HYDRAULIC LINE RAN PAST A PUMP IN THE YARD";
  assert.deepEqual(await cleaned({ model }), ["replace hydraulic pump", "AC fan", foreign]);
  assert.deepEqual(await cleaned({ model, keepCase: true }), ["REPLACE HYDRAULIC PUMP", "ac FAN", foreign]);
  const dictionary = [["fan", "Fan"]];
  assert.deepEqual(await cleaned({ model: modelOf(() => undefined), dictionary, keepCase: true }), texts);
});

Deno.test("advice names a better choice where a model does not fit, and is silent where it does", async () => {
  const reports = (await loadDataset("sample")).test.map(({ tokens }) => detokenise(tokens).text);
  for (const model of [undefined, released("ranker")]) {
    assert.match(await adviceOn(model, TWEETS), /--model twitter/);
    assert.match(await adviceOn(model, SPANISH), /not in English.*--model/);
    assert.equal(await adviceOn(model, reports), undefined);
    assert.equal(await adviceOn(model, TWEETS.slice(0, 1)), undefined, "one line tells too little");
  }
  assert.equal(await adviceOn(undefined, PROSE), undefined);
  assert.match(await adviceOn(released("ranker"), PROSE), /default model/);
  const lateTweets = [...reports, ...Array(400).fill(TWEETS).flat()];
  assert.match(await adviceOn(undefined, lateTweets), /twitter/, "the whole of a file counts");
});

Deno.test("the command gives advice in its summary, and not in its output", async () => {
  using files = scratch();
  Deno.writeTextFileSync(files.path("tweets.txt"), TWEETS.join("\n"));
  const { code, out, err } = await lexnorm(files, ["normalise", "tweets.txt"]);
  assert.deepEqual([code, /--model twitter/.test(err), /--model/.test(out)], [0, true, false]);
});
