/** Notebook 12's steps with no browser: each widget's view is asked as its page would ask it. */
import { deepEqual, doesNotMatch, equal, match, ok, rejects } from "node:assert/strict";
import { join } from "node:path";
import { range } from "../../lib/base/collections.ts";
import { projectPath } from "../../lib/base/paths.ts";
import { Chooser } from "../../lib/course/own_file/chooser.ts";
import { RowCorrector } from "../../lib/course/own_file/correct.ts";
import { correctionsWorkbook, formsIn } from "../../lib/course/own_file/corrected_rows.ts";
import { Downloads } from "../../lib/course/own_file/downloads.ts";
import * as steps from "../../lib/course/own_file/mod.ts";
import { TermReview } from "../../lib/course/own_file/review.ts";
import { foldsOf, verdictOn } from "../../lib/course/own_file/trial.ts";
import { sourceOf } from "../../lib/files/source.ts";
import { loadCleaner, normaliseFile } from "../../lib/normalise/load.ts";
import { scratch } from "../scratch.ts";

const { compareWithDefault, openReports, trainOnCorrections } = steps;
const LOG =
  "id;cost;note\n1;3,5;The zq2k jammed at night\n2;4;Oiled the zq2k <b>twice</b>\n3;1;\n4;2;Saw a 20qq there\n";
const TERMS = [["zq2k", [{ from: "zq2ks", form: "plural", count: 1 }]], ["<n>qq", []], ["oiled", []]].map((
  [from, variants],
) => ({ from, to: from, count: 2, kind: "unknown word", variants, examples: [] }));

const fileOf = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });
const decoded = ({ bytes }) => new TextDecoder().decode(bytes);
const shown = async (view, values = {}) =>
  (await view.draw(values)).source.replace(/<[^>]*>/g, "").replace(/\s+/g, " ");

function reader() {
  const files = scratch();
  files.setEnv("LEXNORM_RESULTS", files.path("results"));
  files.setEnv("LEXNORM_CACHE", files.path("cache"));
  return files;
}

Deno.test("a chosen file outlasts the widget, and the sample stands in until then", async () => {
  using _ = reader();
  const sample = await openReports({ path: "", column: "", dictionary: "" });
  ok(sample.isSample && (await sample.corrections()).length > 100);
  const chooser = new Chooser();
  await chooser.receive(fileOf("log.csv", LOG));
  const reports = await openReports();
  equal(`${reports}`, 'log.csv: 3 texts, from "note".');
  deepEqual(await reports.corrections(), []);
  match(await shown(new Chooser(), { column: "2" }), /One column must stay ticked/);
  await new Chooser().draw({ column: "1" });
  deepEqual((await openReports()).choice.column, ["cost", "note"]);
  await chooser.receive(fileOf("log.csv", "note\nNext month came\n"));
  match(await shown(chooser), /earlier file of this name is kept as \S+log\.kept-1\.csv/);
  await chooser.draw({ sample: "yes" });
  ok((await openReports()).isSample);
});

Deno.test("a file that can't be used is explained, and the earlier choice stands", async () => {
  using _ = reader();
  const chooser = new Chooser();
  await chooser.receive(fileOf("lines.txt", "One line, with a comma\n\nAnother\n"));
  for (const [text, message] of [["", /is empty/], ["id,cost\n1,3\n", /no text in this file/]]) {
    await chooser.receive(fileOf("bad.csv", text));
    match(await shown(chooser), message);
    deepEqual((await openReports()).texts, ["One line, with a comma", "Another"]);
  }
  const bytes = Uint8Array.from(`note\n${"Door stuck\n".repeat(400)}Café shut\n`, (c) => c.charCodeAt(0));
  await chooser.receive({ name: "excel.csv", bytes });
  match(await shown(chooser), /excel\.csv is not UTF-8 text/);
  await chooser.draw({ encoding: "windows-1252" });
  equal((await openReports()).texts.at(-1), "Café shut");
});

Deno.test("every column of text is taken, and a workbook's small sheet can be chosen", async () => {
  using files = reader();
  const path = files.write(
    "two.csv",
    "what,id,action\nThe pump leaked oil,1,We changed the old seal today\n",
  );
  deepEqual((await openReports({ path })).choice.column, ["what", "action"]);
  const book = projectPath("tests/fixtures/uneven_sheets.xlsx"), chooser = new Chooser();
  await chooser.receive({ name: "book.xlsx", bytes: Deno.readFileSync(book) });
  equal(`${await openReports()}`, 'book.xlsx: 30 texts, from "note" of the sheet "This year".');
  await chooser.draw({ sheet: "1" });
  deepEqual((await openReports()).texts, ["The gate was left open"]);
  deepEqual((await openReports({ path: book, sheet: "last year" })).texts, ["The gate was left open"]);
});

Deno.test("a wrong path, column or encoding is named, with advice that fits a cell", async () => {
  using files = reader();
  const path = files.write("log.csv", LOG), latin = files.write("latin.txt", Uint8Array.of(67, 233, 32, 10));
  await rejects(openReports({ path: files.path("none.csv") }), /none\.csv: no such file/);
  await rejects(openReports({ path, column: "ntoe" }), /no column "ntoe".*"note"/);
  await rejects(openReports({ path: latin }), /with the option `encoding`/);
  const corrections = files.write("done.csv", "a,b\nthe zq2k,the mixer\n");
  await rejects(openReports({ path, corrections }), /done\.csv: head its two columns raw and corrected/);
});

Deno.test("answers are saved at once, can be undone, and outlast the kernel", async () => {
  using files = reader();
  const path = files.write("log.csv", LOG), reports = await openReports({ path });
  const view = new TermReview(reports, TERMS);
  match(await shown(view, { accept: "0", entry: " mixer " }), /2 of 3 terms open.*zq2k now becomes mixer/);
  const refused = (await view.draw({ accept: "1", entry: "year old" })).source;
  match(refused, /value="year old"[^]*would drop the number/);
  await view.draw({ accept: "1", entry: "<n> year old" });
  match(await shown(view, { leave: "2" }), /0 of 3 terms open/);

  const again = await openReports({ path });
  match(
    await shown(new TermReview(again, TERMS), { undo: "last" }),
    /1 of 3 terms open.*oiled is open again/,
  );
  deepEqual(await again.dictionary(), [["zq2k", "mixer"], ["zq2ks", "mixers"], ["<n>qq", "<n> year old"]]);
});

Deno.test("a reader's own lines and notes in the file of answers are not lost", async () => {
  using files = reader();
  const reports = await openReports({ path: files.write("log.csv", LOG) }),
    view = new TermReview(reports, TERMS);
  await view.draw({ leave: "2" });
  const edited = "from,to,note\nwdg,wedge,ask the fitter\n";
  Deno.writeTextFileSync(reports.answersPath, edited);
  match(await shown(view, { accept: "0", entry: "mixer" }), /kept as \S+dictionary\.kept-1\.csv/);
  deepEqual((await reports.dictionary()).slice(0, 2), [["wdg", "wedge"], ["zq2k", "mixer"]]);
  equal(Deno.readTextFileSync(join(reports.folder, "dictionary.kept-1.csv")), edited);
});

Deno.test("the downloads are the command's, with last month's answers and those given since", async () => {
  using files = reader();
  const path = files.write("log.csv", LOG), dictionary = files.write("old.csv", "zq2k,pump\nnight,dusk\n");
  const reports = await openReports({ path, dictionary }), view = new Downloads(reports);
  await view.save({});
  await new TermReview(reports, TERMS).draw({ accept: "0", entry: "mixer" });
  const cleaned = decoded(await view.file("cleaned"));
  match(cleaned, /^1;3,5;The zq2k jammed at night;The mixer jammed at dusk$/m);
  await normaliseFile(path, {
    column: "note",
    dictionary: files.write("new.csv", (await view.file("dictionary")).bytes),
    out: files.path("out.csv"),
    edits: files.path("edits.jsonl"),
  });
  equal(cleaned, files.read("out.csv"));
  equal(decoded(await view.file("edits")), files.read("edits.jsonl"));

  const folder = join(reports.folder, "cleaned");
  doesNotMatch(await shown(view), /kept/);
  Deno.writeTextFileSync(join(folder, "log-clean.csv"), "mended");
  await view.save({});
  equal(Deno.readTextFileSync(join(folder, "log-clean.kept-1.csv")), "mended");
  equal(files.read("log.csv"), LOG);
});

Deno.test("corrections outlast the kernel, and a sheet that replaces one keeps the old", async () => {
  using files = reader();
  const texts = ["=SUM(1) & zq2k", " two\r\nlines ", "007"];
  const path = files.write("log.csv", `note\n${texts.map((text) => `"${text}"\n`).join("")}`);
  const view = new RowCorrector(await openReports({ path })), draft = await view.file();
  deepEqual([...(await formsIn(sourceOf(draft, draft.name))).keys()].sort(), texts.toSorted());
  for (const save of ["0", "1"]) await view.draw({ save, entry: "mended" });
  match(await shown(view, { save: "1", entry: "" }), /1 row corrected/);

  const again = await openReports({ path }), [{ raw, right }] = await again.corrections();
  ok(texts.includes(raw) && right === "mended");
  await view.receive({ name: "draft.xlsx", bytes: correctionsWorkbook([[raw, "other"]]) });
  match(await shown(view), /1 row came from draft\.xlsx.*kept as \S+corrections\.kept-1\.xlsx/);
  await view.receive(fileOf("odd.csv", "a,b\nx y,z w\n"));
  match(await shown(view), /odd\.csv: head its two columns/);
  deepEqual(await again.corrections(), [{ raw, right: "other" }]);
});

Deno.test("every step runs on one right row, and a saved notebook holds no sentence", async () => {
  using files = reader();
  const path = files.write("one.txt", "The secret door was shut.\n");
  const reports = await openReports({ path });
  match((await compareWithDefault(reports)).table.text, /No row is corrected yet/);
  equal((await trainOnCorrections(reports)).model, undefined);
  await new RowCorrector(reports).draw({ save: "0", entry: reports.texts[0] });
  const trial = await compareWithDefault(reports),
    mine = await trainOnCorrections(reports, { preset: "quick" });
  equal(trial.verdict, "too few");
  match(mine.download.text, /too few rows to rely on/);
  const widgets = [steps.browseEdits, steps.reviewTerms, steps.downloadResults, steps.correctRows];
  for (
    const output of [
      trial.table,
      mine.download,
      ...await Promise.all(widgets.map((step) => step(reports))),
    ]
  ) {
    doesNotMatch(JSON.stringify(await output.bundle()), /secret door/);
  }
});

Deno.test("a model is judged on rows that it never saw, and the final one learns them all", async () => {
  using files = reader();
  // Every row has the short form zqv, which the other rows teach, and one of its own, which they don't.
  const own = (i) => `zx${"bcdfghjk"[i % 8]}${"lmnpq"[Math.floor(i / 8)]}`;
  const rows = range(40).map((
    i,
  ) => [
    `the zqv hit the ${own(i)} today`,
    `the valve hit the ${"door wall roof floor".split(" ")[i % 4]} today`,
  ]);
  const texts = [...rows.map(([raw]) => raw), "the kelpwinch was not corrected"];
  const reports = await openReports({
    path: files.write("log.txt", texts.join("\n")),
    corrections: files.write("done.xlsx", correctionsWorkbook(rows)),
  });
  const trial = await compareWithDefault(reports, { preset: "quick" });
  equal(trial.verdict, "better");
  match(trial.table.text, /none +80 [^]*your model +40 /);

  await trainOnCorrections(reports, { preset: "quick" });
  const saved = join(reports.folder, "own-quick.model"), cleaner = await loadCleaner({ model: saved });
  const cleaned = async (lines) => (await cleaner.clean(lines)).map(({ text }) => text);
  deepEqual(await cleaned(rows.map(([raw]) => raw)), rows.map(([, right]) => right));
  ok(Deno.readTextFileSync(saved).includes("kelpwinch"), "the uncorrected row is in its corpus");
  const prose = Deno.readTextFileSync(projectPath("tests/fixtures/correct/prose.txt")).split("\n");
  deepEqual(await cleaned(prose), prose);
});

Deno.test("rows that differ only in capitals or marks share a fold", () => {
  const raws = ["Pump leaks", "a", "b", "PUMP LEAKS.", "c", "d"];
  deepEqual(foldsOf(raws.map((raw) => ({ raw }))), [0, 1, 2, 0, 3, 4]);
});

Deno.test("the verdict's interval is the normal one, and few differing rows prove nothing", () => {
  const gains = (wins, losses) => range(400).map((i) => i < wins ? 1 : i < wins + losses ? -1 : 0);
  const { verdict, reason } = verdictOn(gains(100, 40)), margin = 1.96 * Math.sqrt(140 - 60 ** 2 / 400);
  const [low, high] = /(\d+) to (\d+)/.exec(reason).slice(1).map(Number);
  equal(verdict, "better");
  ok(Math.abs(low - (60 - margin)) < 2.5 && Math.abs(high - (60 + margin)) < 2.5, reason);
  deepEqual([[40, 100], [52, 48], [9, 0]].map((pair) => verdictOn(gains(...pair)).verdict), [
    "worse",
    "unclear",
    "unclear",
  ]);
});
