import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { Stopped } from "../../lib/base/errors.ts";
import type { Progress } from "../../lib/base/monitor.ts";
import { projectPath } from "../../lib/base/paths.ts";
import { pairsIn } from "../../lib/files/list_formats.ts";
import { sourceOf } from "../../lib/files/source.ts";
import { Cleaner, type CleanerRules, type TextModel } from "../../lib/normalise/cleaner.ts";
import { findTerms } from "../../lib/normalise/mod.ts";
import { dictionaryFile, Review, type Term, termsOf, termsTable } from "../../lib/normalise/terms/mod.ts";
import { piecesIn } from "../../lib/normalise/terms/pieces.ts";
import { readingsOf } from "../../lib/normalise/terms/readings.ts";
import { Tallies } from "../../lib/normalise/terms/tally.ts";
import { Alignment } from "../../tools/alignment.ts";
import { scratch } from "../scratch.ts";
import { table } from "./stand_ins.ts";

const times = (count: number, text: string): string[] => Array(count).fill(text);
const termsWith = (
  texts: string[],
  model: TextModel = table({}),
  rules: CleanerRules = {},
): Promise<Term[]> => termsOf(texts, new Cleaner(model, rules));
const named = (terms: Term[], from: string): Term | undefined => terms.find((term) => term.from === from);

async function cleaned(texts: string[], model: TextModel, file: Uint8Array): Promise<string[]> {
  const dictionary = await pairsIn(sourceOf(file, "terms"));
  return (await new Cleaner(model, { dictionary }).clean(texts)).map(({ text }) => text);
}

/** Reads `l` as `left`, except after `type`, and `in` as `inch` after a number. */
const inContext: TextModel = {
  ...table({}),
  propose: (documents) =>
    Promise.resolve(documents.map(({ tokens }) =>
      tokens.flatMap((token, start) => {
        const before = tokens[start - 1] ?? "";
        const replacement = token === "l" && before !== "type"
          ? "left"
          : token === "in" && /\d/.test(before)
          ? "inch"
          : "";
        return replacement ? { start, end: start + 1, replacement, confidence: 0.9, source: "test" } : [];
      })
    )),
};

Deno.test("terms has short forms with slashes, words that are short forms, number patterns and the model's edits", async () => {
  const terms = await termsWith([
    ...times(9, "Replace the L/H door"),
    ...times(6, "a 20YOM fell"),
    ...times(2, "a 7yom fell"),
    ...times(7, "deep lac to the thumb"),
    ...times(3, "a laceration to the thumb"),
    ...times(5, "the zq is stuck/qvv"),
  ], table({ zq: "valve" }));
  assert.deepEqual(
    terms.map(({ from, to, count, kind }) => [from, to, count, kind]).sort(),
    [
      ["<n>yom", "<n>yom", 8, "number pattern"],
      ["l/h", "l/h", 9, "short form"],
      ["lac", "lac", 7, "word or short form"],
      ["qvv", "qvv", 5, "unknown word"],
      ["zq", "valve", 5, "doubtful edit"],
    ],
  );
  assert.deepEqual(named(terms, "l/h")!.examples, [{ before: "Replace the ", term: "L/H", after: " door" }]);
});

Deno.test("a short form comes before a commoner code, and a doubtful edit before a sure one", async () => {
  const terms = await termsWith([
    ...times(30, "car TTLX 60357 left the yard"),
    ...times(12, "the trk is wet"),
  ]);
  assert.equal(terms[0]!.from, "trk");

  const base = table({ zq: "valve", zv: "pump" });
  const propose: TextModel["propose"] = async (documents) =>
    (await base.propose(documents)).map((edits) =>
      edits.map((edit) => ({ ...edit, confidence: edit.replacement === "valve" ? 0.999 : 0.6 }))
    );
  const edits = await termsWith([...times(20, "the zq"), ...times(8, "the zv")], { ...base, propose });
  assert.deepEqual(edits.map(({ from, kind }) => [from, kind]), [["zv", "doubtful edit"], ["zq", "edit"]]);
});

Deno.test("an edit that the model holds back is offered, and is the guess only if it is likely", async () => {
  const guessing = (confidence: number) => ({
    ...table({}),
    guessing: (): TextModel => ({
      ...table({}),
      propose: async (documents) =>
        (await table({ zq: "valve" }).propose(documents)).map((edits) =>
          edits.map((edit) => ({ ...edit, confidence }))
        ),
    }),
  });
  const guessOf = async (confidence: number) =>
    (await termsWith(times(4, "the zq"), guessing(confidence))).map((
      { to, otherGuesses },
    ) => [to, otherGuesses]);
  assert.deepEqual(await guessOf(0.1), [["zq", ["valve"]]]);
  assert.deepEqual(await guessOf(0.9), [["valve", []]]);
});

Deno.test("one answer covers a term's plurals and misspellings", async () => {
  const texts = [...times(20, "the scrbr is off"), ...times(4, "both scrbrs"), "a scrbrr", "a SCRRB"];
  const terms = await termsWith(texts), review = new Review(terms);
  assert.deepEqual(terms.map(({ from }) => from), ["scrbr"]);
  review.answer("scrbr", "scrubber");
  const expected = ["the scrubber is off", "both scrubbers", "a scrubber", "a SCRUBBER"];
  const corrected = new TextDecoder().decode(termsTable(terms, "csv")).replace(
    "scrbr,scrbr,",
    "scrbr,scrubber,",
  );
  for (const file of [new TextEncoder().encode(corrected), dictionaryFile(review, "xlsx")]) {
    assert.deepEqual(await cleaned([...new Set(texts)], table({}), file), expected);
  }
});

Deno.test("as it stands, the table keeps each sense that the model tells by its context", async () => {
  const texts = [
    ...["hand", "eye", "knee", "foot"].flatMap((part) => times(4, `hurt, l ${part}`)),
    ...times(6, "a type l sparkler"),
    ...[2, 3, 4].map((size) => `a ${size} in cut`),
    ...["bed", "town", "school", "water"].flatMap((place) => times(3, `fell in ${place}`)),
  ];
  const terms = await termsWith(texts, inContext);
  assert.deepEqual(terms.map(({ from, to }) => [from, to]).sort(), [
    ["<n> in", "<n> inch"],
    ["l", "left"],
    ["type l", "type l"],
  ]);
  const without = (await new Cleaner(inContext).clean(texts)).map(({ text }) => text);
  for (const format of ["csv", "tsv", "xlsx"] as const) {
    assert.deepEqual(await cleaned(texts, inContext, termsTable(terms, format)), without);
  }
});

/** Edits as the patterns say, each over as many tokens as it spans. */
function rewriting(rules: [RegExp, string][]): TextModel {
  const editsAt = (tokens: readonly string[], start: number) =>
    rules.flatMap(([pattern, to]) =>
      [2, 1].filter((length) => start + length <= tokens.length).flatMap((length) => {
        const written = tokens.slice(start, start + length).join("");
        const replacement = written.replace(pattern, to);
        return replacement === written
          ? []
          : { start, end: start + length, replacement, confidence: 0.9, source: "test" };
      })
    ).slice(0, 1);
  return {
    ...table({}),
    propose: (documents) =>
      Promise.resolve(documents.map(({ tokens }) => tokens.flatMap((_, i) => editsAt(tokens, i)))),
  };
}

Deno.test("as it stands, the table drops a short form's own stop, and keeps one of a unit singular", async () => {
  const model = rewriting([[/^apx\.?$/, "approximately"], [/^mins?$/, "minutes"], [/^(\d+)ft$/, "$1 feet"]]);
  const texts = [
    ...times(4, "after apx. 5 min of it"),
    ...times(3, "It took 20 min. He fell 8ft"),
    "after 1 min, and 1ft away",
  ];
  const terms = await termsWith(texts, model);
  assert.deepEqual(terms.map(({ from, variants }) => [from, ...variants.map(({ from }) => from)]).sort(), [
    ["<n>ft", "1ft"],
    ["apx", "apx."],
    ["min", "1 min"],
  ]);
  assert.deepEqual(await cleaned([...new Set(texts)], table({}), termsTable(terms, "csv")), [
    "after approximately 5 minutes of it",
    "It took 20 minutes. He fell 8 feet",
    "after 1 minute, and 1 foot away",
  ]);
});

Deno.test("as it stands, the table spoils no initials, reverses no negation and picks no spelling", async () => {
  const texts = [
    ...["a", "the", "one", "this", "that"].flatMap((word) => times(8, `${word} f fell, at door no. 4`)),
    "no one called the f.d. or r&f",
    ...times(9, "a qzvxa"),
    "a qzvxb",
  ];
  const senses = new Map([["f fell", "female"], ["no .", "number"]]);
  const reading: TextModel = {
    ...table({}),
    propose: (documents) =>
      Promise.resolve(documents.map(({ tokens }) =>
        tokens.flatMap((token, start) => {
          const replacement = senses.get(`${token} ${tokens[start + 1]}`);
          return replacement ? { start, end: start + 1, replacement, confidence: 0.9, source: "test" } : [];
        })
      )),
  };
  const terms = await termsWith(texts, reading);
  assert.deepEqual([named(terms, "f")?.to, named(terms, "qzvxa")?.variants.length], ["female", 1]);
  const without = (await new Cleaner(reading).clean(texts)).map(({ text }) => text);
  assert.match(without[0]!, /^a female fell, at door number/);
  assert.deepEqual(await cleaned(texts, reading, termsTable(terms, "csv")), without);
});

Deno.test("an edit of part of a word is read as one of the whole, which a dictionary can find", () => {
  const text = "20YOM DX-LAC",
    edit = (start: number, end: number, to: string) => ({
      start,
      end,
      from: text.slice(start, end),
      to,
      confidence: 1,
      source: "test",
    });
  const edits = [edit(2, 5, " year old male"), edit(6, 8, "diagnosis")];
  assert.deepEqual(
    readingsOf(text, piecesIn(text), edits, true).map(({ key, reading }) => [key, reading!.to]),
    [
      ["<n>yom", "<n> year old male"],
      ["dx-", "diagnosis-"],
    ],
  );
});

Deno.test("what the dictionary answers or the rules protect is not listed again", async () => {
  const texts = times(3, "QZV zq-zq 4zz xkcd http://a.org/qqq nw/b zqs");
  const dictionary = [["zq", "valve"], ["<n>zz", "<n>zz"], ["xkcd", "xkcd"]] as const;
  const terms = await termsWith(texts, table({}), { dictionary, protect: ["QZV"] });
  assert.deepEqual(terms.map(({ from, to }) => [from, to]).sort(), [["nw/b", "nw/b"], ["zqs", "valves"]]);
});

Deno.test("users' text stays text in a table, and is read back as it was", async () => {
  const terms = await termsWith(['=1+"zq", é\n@ x'], table({ zq: "=cmd()", "@": "at" }));
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(termsTable(terms, "csv"));
  assert.match(text, /^\ufefffrom,to,count,/);
  assert.ok(text.includes(`\nzq,'=cmd(),1,`) && text.includes(`,"'=1+""[zq]"", é @ x"`), text);
  const pairs = [["neg", "-ve"], ["@", "at"], ["um", ""], ["a,b", '"c"']] as const;
  for (const format of ["csv", "xlsx"] as const) {
    assert.deepEqual(await pairsIn(sourceOf(dictionaryFile(pairs, format), "a")), pairs);
  }
});

Deno.test("a review counts what is open, undoes, and survives being saved", async () => {
  const terms = await termsWith([...times(3, "zq"), "qzv"]), review = new Review(terms);
  review.answer("zq", "valve");
  review.answer("qzv", "qzv");
  review.answer("zq", " main  valve ");
  assert.deepEqual([review.open, review.pairs()], [0, [["zq", "main valve"], ["qzv", "qzv"]]]);
  const again = new Review(terms.slice(0, 1), JSON.parse(JSON.stringify(review)));
  assert.deepEqual(again.pairs(), review.pairs());
  assert.deepEqual([again.undo(), again.answerOf("zq")], ["zq", "valve"]);
  assert.deepEqual([again.undo(), again.undo(), again.undo(), again.open], ["qzv", "zq", undefined, 1]);
  assert.throws(() => review.answer("pump", "a"), /"pump" is not one of the terms/);
  assert.throws(() => new Review(terms, JSON.parse('{"answers": [3]}')), /not a saved review/);
});

Deno.test("finding terms reports its progress, and can be stopped", async () => {
  const texts = times(4000, "the zq is stuck"), cleaner = new Cleaner(table({})), reports: Progress[] = [];
  await termsOf(texts, cleaner, { monitor: { progress: (report) => void reports.push(report) } });
  assert.deepEqual([reports[0]!.done < 4000, reports.at(-1)!.done, reports.at(-1)!.total], [
    true,
    4000,
    4000,
  ]);
  await assert.rejects(termsOf(texts, cleaner, { monitor: { signal: AbortSignal.abort() } }), Stopped);
});

Deno.test("among any number of distinct words, only so many are kept, and a frequent one is counted exactly", () => {
  const tallies = new Tallies();
  for (let i = 0; i < 150_000; i++) {
    tallies.add("ab", [{ start: 0, end: 2, key: i % 100 === 0 || i < 10 ? "ab" : `w${i}` }], true);
  }
  assert.deepEqual([tallies.byKey.size <= 40_000, tallies.byKey.get("ab")!.count], [true, 1509]);
});

Deno.test("findTerms reads several files and columns", async () => {
  using files = scratch();
  const paths = [
    files.write("a.csv", "id,a,b\nqzv,zq,zq\n"),
    files.write("b.jsonl", '{"a": "zq", "b": "door"}\n'),
  ];
  const terms = await findTerms(paths, { column: ["a", "b"], model: table({}) });
  assert.deepEqual(terms.map(({ from, count }) => [from, count]), [["zq", 3]]);
});

Deno.test("the command lists only what is new next month, and never overwrites answers", () => {
  using files = scratch();
  const run = (main: string, args: string) =>
    spawnSync(Deno.execPath(), ["run", "-A", projectPath(`lib/cli/${main}.ts`), ...args.split(" ")], {
      cwd: files.folder,
      encoding: "utf8",
    });
  files.write("may.csv", "note\nthe qzvx leaks\nnew qzvx\n");
  files.write("june.csv", "note\nthe qzvx leaks\nnew xkqj\n");
  assert.equal(run("main", "terms may.csv --column note --out terms.csv").status, 0);
  const answers = files.read("terms.csv").replace("qzvx,qzvx,2", "qzvx,valve,2");
  files.write("terms.csv", answers);

  const june = "june.csv --column note --dictionary terms.csv";
  assert.match(run("clean_main", `normalise ${june}`).stdout, /,the valve leaks\n/);
  assert.match(run("clean_main", `terms ${june}`).stdout, /^from,to,count,.*\nxkqj,xkqj,1,.*\n$/);
  assert.match(run("clean_main", `terms ${june} --out terms.csv --force`).stderr, /this is an input too/);
  const refused = run("clean_main", "terms june.csv --column note --out terms.csv");
  assert.deepEqual([refused.status, /may hold answers/.test(refused.stderr)], [1, true]);
  assert.equal(files.read("terms.csv"), answers);
  assert.match(
    run("clean_main", "terms june.csv --column note --out terms.csv --force").stderr,
    /kept as terms\.kept-1\.csv/,
  );
  assert.equal(files.read("terms.kept-1.csv"), answers);
});

Deno.test("the measure finds each short form's place in the right form", () => {
  const raw = "20YOM R HAND LAC/ABR, con veyor",
    alignment = new Alignment(raw, "20 year old male right hand laceration/abrasion, conveyor");
  const rightOf = (text: string, start = raw.indexOf(text)) =>
    alignment.rightOf({ start, end: start + text.length });
  assert.deepEqual(["20YOM", "R", "HAND", "ABR", "con veyor", "veyor"].map((text) => rightOf(text)), [
    "20 year old male",
    "right",
    "hand",
    "abrasion",
    "conveyor",
    undefined,
  ]);
});
