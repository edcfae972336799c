/** The page that cleans a file, as `lexnorm page` serves it and as a file on a disk, in Chromium. */
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { pathToFileURL } from "node:url";
import { gzipSync, unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { projectPath } from "../lib/base/paths.ts";
import { offersOf } from "../lib/page/engine/offers.ts";
import { Rows } from "../lib/page/engine/rows.ts";
import { Finder } from "../lib/page/engine/finder.ts";
import { loadCleaner } from "../lib/normalise/in_memory.ts";
import { lexnorm, startLexnorm } from "./command.ts";
import { CHROMIUM, screenshot, withChromium } from "./lab.ts";
import { serving, trySample } from "./page.ts";
import { scratch } from "./scratch.ts";

const MARKUP = "<img src=x onerror=alert(1)></script>";
/** With made-up terms, so that no model has a view of them. */
const ORDERS = "\ufeffJune;;\r\nid;fault;action\r\n" + Array.from({ length: 40 }, (_, i) =>
  [
    `${i};The zqbl is blocked at the café;Cleared the ZQBL and the xkvt`,
    `${i};"Found a leak in the vwrp; ${MARKUP}";=1+1 hurt his sholder`,
    `${i};Ran for ${i}qzh and then stopped;`,
  ][i % 3] + "\r\n").join("");

const BOTH_COLUMNS = ["--column", "fault", "--column", "action"];

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const shows = (page: Page, place: string, text: string | RegExp) =>
  page.locator(place, { hasText: text }).first().waitFor();
const openTerms = async (page: Page) => Number(await page.locator("#open-count b").innerText());

async function review(page: Page) {
  await press(page, "Clean and review");
  await page.locator("#asking").waitFor();
}

async function askAbout(page: Page, term: string) {
  await page.getByLabel("Find a term").fill(term);
  await page.keyboard.press("Enter");
  await page.getByLabel(`What does ${term} mean?`).and(page.locator(":focus")).waitFor();
}

async function answer(page: Page, term: string, typed: string) {
  await askAbout(page, term);
  await page.keyboard.type(typed);
  await page.keyboard.press("Enter");
}

/** Presses a download's button, and gives the name under which the file was saved. */
async function download(page: Page, files, button: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  await file.saveAs(files.path(file.suggestedFilename()));
  return file.suggestedFilename();
}

/** The page's downloads, and what the command makes of the same file with the downloaded dictionary. */
async function besideCommand(page: Page, files, input: string, options: string[]) {
  const names = [];
  for (const button of ["Cleaned file", "List of edits", "Dictionary"]) {
    names.push(await download(page, files, button));
  }
  const [file, edits, dictionary] = names, out = `command-${file}`;
  const { code, err } = await lexnorm(files, [
    ...["normalise", input, ...options, "--dictionary", dictionary, "--out", out, "--edits", "command.jsonl"],
  ]);
  equal(code, 0, err);
  equal(files.read(edits), files.read("command.jsonl"));
  return [file, out].map((name) => Deno.readFileSync(files.path(name)));
}

/** Whatever can't be read or used on the screen as it stands. */
const faultsOf = (page: Page) =>
  page.evaluate(() => {
    const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
    const luminance = (colour) =>
      colour.match(/[\d.]+/g).slice(0, 3).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, i) => sum + part * [0.2126, 0.7152, 0.0722][i], 0.05);
    const groundOf = (item) => {
      const colour = getComputedStyle(item).backgroundColor;
      return colour.startsWith("rgba") ? groundOf(item.parentElement) : colour;
    };
    for (const item of [...document.body.querySelectorAll("*")].filter((item) => item.checkVisibility())) {
      if (item.matches("input, select") && item.labels.length === 0) faults.push(`${item.id} has no label`);
      if (![...item.childNodes].some((node) => node instanceof Text && node.data.trim())) continue;
      const ratio = luminance(getComputedStyle(item).color) / luminance(groundOf(item));
      if (Math.max(ratio, 1 / ratio) < 4.5) faults.push(`${item.textContent} is faint`);
    }
    return faults;
  });

Deno.test("a term is found in a text just where a dictionary finds it", () => {
  const found = (forms, text) =>
    new Finder(forms).spansIn(text).map(({ start, end }) => text.slice(start, end));
  deepEqual(found(["l/h", "con veyor"], "L/H con  veyor\nl/hx, l/h"), ["L/H", "con  veyor", "l/h"]);
  deepEqual(found(["<n>yom"], "20YOM, yom and 1.5yom"), ["20YOM", "1.5yom"]);
  deepEqual(found(["o'hd", "café", "c++"], "O’HD cafe\u0301 c++"), ["O’HD", "cafe\u0301", "c++"]);
});

Deno.test("windows of rows follow each other, and a very long cell is cut", async () => {
  const texts = ["zqbl one", " ", "two", "ZQBL three", "zqbls four", `zqbl ${"five ".repeat(1000)}`];
  const rows = new Rows(texts.map((text, i) => ({ row: i + 1, text })));
  const cleaner = await loadCleaner({ dictionary: [["zqbl", "pump"]] }),
    query = { limit: 2, holding: ["zqbl"] };
  const first = await rows.window({ ...query, start: 0 }, cleaner);
  deepEqual(first.rows.map(({ row, cells }) => [row, cells[0].edits[0].to]), [[1, "pump"], [4, "PUMP"]]);
  const { rows: [{ row, cells: [cell] }], next } = await rows.window(
    { ...query, start: first.next },
    cleaner,
  );
  deepEqual([rows.count, row, next, cell.isCut, cell.text.slice(-5)], [5, 6, undefined, true, " five"]);
});

Deno.test("the search for rows with edits stops in a long clean stretch, and goes on from there", async () => {
  const texts = [...Array(2500).fill("The pump is cold."), "the zqbl", "The pump is cold."];
  const rows = new Rows(texts.map((text, i) => ({ row: i + 1, text })));
  const cleaner = await loadCleaner({ dictionary: [["zqbl", "pump"]] }), query = { limit: 100, edited: true };
  const first = await rows.window({ ...query, start: 0 }, cleaner);
  deepEqual(first, { rows: [], next: 2000 });
  const second = await rows.window({ ...query, start: first.next }, cleaner);
  deepEqual([second.rows.map(({ row }) => row), second.next], [[2501], undefined]);
});

Deno.test("a text file offers columns only if most of its lines have tabs", async () => {
  const columnsOf = async (content, encoding?) =>
    (await offersOf(new File([content], "a.txt"), encoding)).sheets[0].columns.map(({ name }) => name);
  deepEqual(await columnsOf(Buffer.from("\ufeffid\tnote\r\n1\tcold\r\n", "utf16le"), "utf-16le"), [
    "id",
    "note",
  ]);
  deepEqual(await columnsOf("Cold, wet\tand dark\n\tHot, dry\nMild, damp\n"), []);
});

Deno.test("the page (needs Chromium)", { ignore: !CHROMIUM }, async (test) => {
  using files = scratch();
  await using server = await serving(startLexnorm(files, ["page", "--port", "0"]));
  const onDisk = pathToFileURL(files.write("clean.html", await (await fetch(server.address)).text())).href;

  await test.step("is all that the server gives, and on the loopback address", async () => {
    match(server.address, /^http:\/\/127\.0\.0\.1:\d+\/$/);
    const replies = [
      await fetch(`${server.address}clean.html`),
      await fetch(server.address, { method: "POST" }),
    ];
    deepEqual(await Promise.all(replies.map(async (reply) => await reply.text() || reply.status)), [
      404,
      405,
    ]);
  });

  await withChromium(async (browser) => {
    const requests = [], errors = [];
    const visit = async (address: string, options = {}) => {
      const page = await (await browser.newContext({ reducedMotion: "reduce", ...options })).newPage();
      page.setDefaultTimeout(180_000);
      page.context().on("request", (request) => requests.push(request.url()));
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("console", (message) => errors.push(message.text()));
      await page.goto(address);
      return page;
    };
    const bring = (page: Page, name: string, content: string | Uint8Array) =>
      page.locator("#file").setInputFiles(files.write(name, content));
    const page = await visit(onDisk, { offline: true });

    await test.step("takes a dropped file, and marks the edits in the columns that are ticked", async () => {
      files.write("orders.csv", ORDERS);
      const dataTransfer = await page.evaluateHandle((text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], "orders.csv"));
        return transfer;
      }, ORDERS);
      await page.dispatchEvent("#drop", "drop", { dataTransfer });
      for (const column of [/^fault/, /^action/]) {
        await page.getByRole("checkbox", { name: column }).uncheck();
      }
      await press(page, "Clean and review");
      await shows(page, "[role=alert]", "No column is chosen");
      for (const column of [/^fault/, /^action/]) await page.getByRole("checkbox", { name: column }).check();
      await review(page);
      equal(await page.locator("#row-list del:text-is('sholder') + ins").first().innerText(), "shoulder");
      ok((await page.locator("#row-list").innerText()).includes(MARKUP));
    });

    await test.step("asks what the command lists", async () => {
      const { out } = await lexnorm(files, ["terms", "orders.csv", ...BOTH_COLUMNS]);
      const listed = out.trim().split("\n").slice(1).map((line) => line.split(",")[0]);
      equal(await openTerms(page), listed.length);
      deepEqual(await page.locator("#term-list b").allInnerTexts(), listed.slice(0, 8));
    });

    await test.step("is answered by keyboard, and the rows and the count follow", async () => {
      const open = await openTerms(page);
      await answer(page, "zqbl", "sump <b>");
      await shows(page, "#row-list .yours", "ZQBL SUMP <B>");
      await askAbout(page, "sholder");
      await page.keyboard.press("Shift+Enter");
      await page.locator("#row-list ins:text-is('shoulder')").first().waitFor({ state: "detached" });
      equal(await openTerms(page), open - 2);

      await page.keyboard.press("Control+z");
      await shows(page, "#row-list ins", "shoulder");
      deepEqual([await openTerms(page), await page.inputValue("#answer")], [open - 1, "shoulder"]);
      await page.keyboard.press("Enter");
      await shows(page, "#row-list .yours", "sholder shoulder");
      equal(await page.locator("main :is(img, script, b:empty:not(#kept-name))").count(), 0);
    });

    await test.step("keeps each row's own number", async () => {
      await answer(page, "<n>qzh", "99 hours");
      await shows(page, "#answer-hint", "Write <n>");
      const [number] = /\d+/.exec(await page.locator("#examples mark").first().innerText());
      await answer(page, "<n>qzh", `${number} hours`);
      await shows(page, "#row-list .yours", "29qzh 29 hours");
    });

    await test.step("keeps the file, the answers and their undoing through a reload", async () => {
      await answer(page, "vwrp", "mistake");
      const open = await openTerms(page);
      await page.reload();
      await shows(page, "#said", "4 answers");
      equal(await openTerms(page), open);
      await press(page, "Undo");
      await page.getByLabel("What does vwrp mean?").waitFor();
      equal(await openTerms(page), open + 1);
    });

    await test.step("gives the command's bytes for a table", async () => {
      const [ours, theirs] = await besideCommand(page, files, "orders.csv", BOTH_COLUMNS);
      deepEqual(ours, theirs);
      match(files.read("orders-clean.csv"), /The sump <b> is blocked at the café/);
      equal(
        files.read("orders-dictionary.csv"),
        "from,to\nzqbl,sump <b>\nsholder,shoulder\n<n>qzh,<n> hours\n",
      );
    });

    await test.step("asks next month only what is new, and adds to the dictionary", async () => {
      await press(page, "Another file");
      await bring(page, "july.csv", ORDERS);
      await page.getByRole("checkbox", { name: /^action/ }).check();
      await page.locator("#dictionary").setInputFiles(files.write("wrong.csv", "a,b\na,c\n"));
      await shows(page, "[role=alert]", /dictionary can’t be used.*both/);
      await page.locator("#dictionary").setInputFiles(files.path("orders-dictionary.csv"));
      await shows(page, "#dictionaries", "3 terms");
      await review(page);
      const listed = await page.locator("#term-list b").allInnerTexts();
      deepEqual(["vwrp", "xkvt", "zqbl"].map((term) => listed.includes(term)), [true, true, false]);
      await answer(page, "xkvt", "vent");
      equal(
        files.read(await download(page, files, "Dictionary")),
        `${files.read("orders-dictionary.csv")}xkvt,vent\n`,
      );
    });

    await test.step("gives the command's parts for a workbook", async () => {
      await bring(page, "log.xlsx", Deno.readFileSync(projectPath("tests/fixtures/log.xlsx")));
      await page.getByRole("checkbox", { name: /^text/i }).check();
      await page.getByText("More choices").click();
      await page.getByLabel("in place of the original").check();
      await review(page);
      const [ours, theirs] = await besideCommand(page, files, "log.xlsx", [
        "--column",
        "text",
        "--in-column",
      ]);
      deepEqual(unzipSync(ours), unzipSync(theirs));
      ok(files.read("log-edits.jsonl").length > 0);
    });

    await test.step("says what is wrong with a file, and reads another encoding when it is named", async () => {
      const refused = [
        ["empty.csv", "", "empty.csv: this file is empty"],
        ["orders.csv.gz", gzipSync(Buffer.from(ORDERS)), "gzip"],
        ["broken.xlsx", "PK\x03\x04 and no more", "broken.xlsx"],
        [
          "windows.txt",
          Buffer.from("caf\xe9 zqbl\r\n", "latin1"),
          /not UTF-8 text.*choose its encoding below/,
        ],
      ];
      for (const [name, content, cause] of refused) {
        await bring(page, name, content);
        await shows(page, "[role=alert]", cause);
      }
      await page.getByLabel("Encoding").selectOption("windows-1252");
      await review(page);
      await answer(page, "zqbl", "pump");
      equal(files.read(await download(page, files, "Cleaned file")), "café pump\r\n");
    });

    await test.step("deletes a term, and keeps an answer that looks like a formula as text", async () => {
      await askAbout(page, "café");
      await page.keyboard.press("Backspace");
      await press(page, "Delete it");
      await answer(page, "zqbl", "=1+1");
      const [ours, theirs] = await besideCommand(page, files, "windows.txt", ["--encoding", "windows-1252"]);
      deepEqual([ours, files.read("windows-clean.txt")], [theirs, "=1+1\r\n"]);
      match(files.read("windows-dictionary.csv"), /^zqbl,'=1\+1/m);
    });

    await test.step("refuses before the review a file that it could not write, and takes a column by name", async () => {
      await bring(page, "done.csv", "text,text_normalised\nthe zqbl leaks,the pump leaks\n");
      await press(page, "Clean and review");
      await shows(page, "[role=alert]", 'already a column "text_normalised"');
      await bring(page, "notes.txt", "id;note\n1;his sholder\n");
      await shows(page, "#setup-title", "Each line");
      await page.getByText("More choices").click();
      await page.getByLabel("A column that is not listed").fill("Note");
      await review(page);
      equal(
        files.read(await download(page, files, "Cleaned file")),
        "id;note;note_normalised\n1;his sholder;his shoulder\n",
      );
    });

    await test.step("shows a window of 100,000 rows, and can be left while it works", async () => {
      await bring(page, "large.csv", `text\n${"pump zqbl\n".repeat(99_999)}the last\n`);
      await press(page, "Clean and review");
      await shows(page, "#rows-shown", "Rows 1 to 30");
      equal(await page.locator("#row-list li").count(), 30);
      await page.getByLabel("Search").fill("LAST");
      await shows(page, "#rows-shown", "Row 100,000");
      await press(page, "Another file");
      await shows(page, "#kept", "large.csv");
    });

    await test.step("forgets the file and the answers when asked", async () => {
      page.once("dialog", (dialog) => dialog.accept());
      await press(page, "Forget them all");
      await page.locator("#kept").waitFor({ state: "hidden" });
      equal(await page.evaluate(() => localStorage.length), 0);
    });

    const phone = await visit(server.address, { viewport: { width: 360, height: 740 }, hasTouch: true });
    await test.step("can be read on a phone, in both themes", async () => {
      const check = async (name: string) => {
        for (const colorScheme of ["light", "dark"] as const) {
          await phone.emulateMedia({ colorScheme });
          deepEqual(await faultsOf(phone), [], `${name}, ${colorScheme}`);
          await screenshot(phone, `page-${name}-${colorScheme}`);
        }
      };
      await check("start");
      await trySample(phone);
      await phone.locator("#accept").tap();
      await phone.locator("#terms #latest").waitFor();
      await check("review");
      await press(phone, "Columns and dictionary");
      await phone.locator("#setup").waitFor();
      await check("columns");
    });

    await test.step("goes on from where it was, after a term far down the list has been looked up", async () => {
      await review(phone);
      const asked = await phone.innerText("#term");
      await phone.locator("#row-list del:text-is('wieght')").first().tap();
      await phone.getByLabel("What does wieght mean?").waitFor();
      await phone.locator("#accept").tap();
      equal(await phone.innerText("#term"), asked);
    });

    await test.step("takes an answer for one variant, which wins over its term's", async () => {
      await bring(page, "vats.txt", "the zqbl is hot\n".repeat(9) + "two zqbls are hot\n");
      await review(page);
      await askAbout(page, "zqbl");
      await page.locator(".variant", { hasText: "zqbls" }).click();
      await page.getByLabel("What does zqbls mean?").fill("oxen");
      await page.keyboard.press("Enter");
      await page.getByLabel("What does zqbl mean?").fill("vat");
      await page.keyboard.press("Enter");
      match(files.read(await download(page, files, "Cleaned file")), /the vat is hot\ntwo oxen are hot\n$/);
    });

    await test.step("says that the model does not fit a file, and names no option of the command", async () => {
      await bring(
        page,
        "partes.txt",
        "El trabajador se cayó de la escalera y se lastimó el hombro\n".repeat(60),
      );
      await review(page);
      match(await page.innerText("#notices"), /^[^.]*not in English[^.]*\.$/);
    });

    await test.step("has made no request and met no error", () => {
      deepEqual(requests.filter((url) => !/^(blob|data):/.test(url)), [onDisk, onDisk, server.address]);
      deepEqual(errors, []);
    });

    await test.step("may make no request, even to its own server, and nor may its worker", async () => {
      const attempt = (address) => fetch(address, { mode: "no-cors" }).then(() => "sent", () => "refused");
      for (const place of [phone, phone.workers().at(-1)]) {
        equal(await place.evaluate(attempt, server.address), "refused");
      }
    });
  });
});
