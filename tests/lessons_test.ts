/** What every lesson must have, read from the saved notebooks. None is run. */
import { deepEqual, ok } from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { exerciseIds } from "../lib/course/exercises/check.ts";
import { notebookPaths, readNotebook } from "../tools/notebook_files.ts";

const ENDING = ["Exercises", "In the library", "Read next"];
const lessons = notebookPaths().filter((path) => basename(dirname(path)) === "notebooks");

const textOf = (lines) => [lines ?? ""].flat().join("");
const sourceOf = (cells, type) =>
  cells.filter((cell) => cell.cell_type === type).map(({ source }) => textOf(source)).join("\n\n");
const shownBy = (cells) =>
  cells.flatMap(({ outputs = [] }) => outputs).map(({ text, data }) => textOf(text ?? data?.["text/plain"]))
    .join("\n");
const captured = (text, pattern) => Array.from(text.matchAll(pattern), ([, found]) => found);
const withoutCode = (prose) => prose.replace(/```[^]*?```|`[^`\n]*`/g, "");
const linksIn = (prose) => captured(withoutCode(prose), /\]\((?!https?:|#)([^)#\s]+)[^)]*\)/g);
const section = (prose, heading) =>
  prose.split(/^## /m).find((part) => part.startsWith(`${heading}\n`)) ?? "";

for (const [i, path] of lessons.entries()) {
  const name = basename(path), [lesson] = name.split("_"), solution = join(path, "../solutions", name);
  const { cells } = await readNotebook(path), prose = sourceOf(cells, "markdown");

  Deno.test(`lesson ${lesson} and its solution link to files that exist`, async () => {
    for (const file of [path, solution]) {
      const links = linksIn(sourceOf((await readNotebook(file)).cells, "markdown"));
      deepEqual(links.filter((link) => !existsSync(join(file, "..", decodeURI(link)))), [], file);
    }
    ok(linksIn(prose).includes(`solutions/${name}`), "it links to its solution");
  });

  Deno.test(`lesson ${lesson} ends with exercises, its files in the library, and what to read next`, () => {
    deepEqual(captured(prose, /^## (.*)$/gm).slice(-3), ENDING);
    ok(
      linksIn(section(prose, "In the library")).some((link) => link.startsWith("../lib/")),
      "it links into lib",
    );
    const reading = section(prose, "Read next"), next = lessons[i + 1];
    ok(!next || linksIn(reading).includes(basename(next)), "it links to the next lesson");
    ok(/\b(19|20)\d\d\b/.test(reading), "it names an outside reading, with its year");
  });

  Deno.test(`each exercise of lesson ${lesson} has a check, which its solution passes`, async () => {
    const numbers = captured(section(prose, "Exercises"), /^(?:\*\*|#+ )?(?:Exercise )?(\d+)\./gm);
    const ids = numbers.map((number) => `${lesson}.${number}`);
    ok(ids.length > 0, "it has numbered exercises");
    deepEqual(await exerciseIds(lesson), ids, `the checks in lesson${lesson}.ts`);
    deepEqual(captured(shownBy(cells), /Exercise (\S+) is not answered yet/g), ids, "the unanswered checks");
    const passed = captured(shownBy((await readNotebook(solution)).cells), /✓ Exercise (\S+) passed/g);
    deepEqual(new Set(passed), new Set(ids), "the checks that the solution passes");
  });
}
