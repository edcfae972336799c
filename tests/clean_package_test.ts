/** The package `lexnorm-clean`, packed and installed, beside the whole library. */
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { cpSync, globSync, statSync } from "node:fs";
import { createHash } from "node:crypto";
import * as esbuild from "esbuild";
import { unzipSync } from "fflate";
import ts from "typescript";
import { projectPath } from "../lib/base/paths.ts";
import * as whole from "../lib/mod.ts";
import { packCleaner } from "../tools/package.ts";
import { CHROMIUM, withChromium } from "./lab.ts";
import { serving, trySample } from "./page.ts";
import { scratch } from "./scratch.ts";

const RELEASED = projectPath("tests/fixtures/released/f1d2078");
const MODELS = ["lookup.model", "ranker.model", "ranker-cased.model"];
const NODE = Number(/\d+/.exec(spawnSync("node", ["--version"], { encoding: "utf8" }).stdout ?? "")?.[0]);

/**
 * What a library makes of the same inputs. Its source is run on each runtime, so it may use nothing outside itself.
 * `file` gives a file as the library takes it there: a path, or a `File`.
 */
async function answersOf({ loadCleaner, normalise, normaliseFile }, file, { texts, models }) {
  const answers = {}, { warn } = console;
  const rules = { dictionary: await file("terms.csv"), protect: await file("protect.txt") };
  for (const name of ["default", ...models]) {
    const cleaner = await loadCleaner({ ...rules, model: name === "default" ? name : await file(name) });
    answers[name] = await cleaner.clean(texts);
  }
  const inputs = {
    "a.csv": { column: "text" },
    "a.jsonl": { column: "text" },
    "log.xlsx": { column: "text" },
    "windows.txt": { encoding: "windows-1252" },
    "wide.txt": { encoding: "utf-16be" },
  };
  for (const [name, options] of Object.entries(inputs)) {
    const out = [],
      edits = [],
      into = (bytes) => new WritableStream({ write: (part) => void bytes.push(...part) });
    const summary = await normaliseFile(await file(name), { ...options, out: into(out), edits: into(edits) });
    answers[name] = { summary, out, edits };
  }
  console.warn = (message) => answers.warning = message;
  await normalise("ee", { dictonary: [] });
  console.warn = warn;
  const refusal = (promise) => promise.then(() => "none", ({ name, message }) => `${name}: ${message}`);
  answers.refusals = [await refusal(normalise(["ee"])), await refusal((await loadCleaner()).clean("ee"))];
  return JSON.stringify(answers);
}

/** The answers, with each output as text. A zip archive holds the time of day, so a workbook is hashed unpacked. */
function readable(json) {
  const hash = (bytes) => createHash("sha256").update(bytes).digest("hex");
  return JSON.parse(json, (key, value) => {
    // Engines may differ in the last bit of `Math.exp`.
    if (key === "confidence") return value.toFixed(10);
    if (!["out", "edits"].includes(key) || typeof value[0] !== "number") return value;
    const bytes = Uint8Array.from(value), text = new TextDecoder().decode(bytes);
    return text.startsWith("PK") ? Object.values(unzipSync(bytes)).map(hash) : text;
  });
}

async function writeInputs(files) {
  const { test } = await whole.loadDataset("sample");
  const texts = [
    ...test.slice(0, 40).map(({ tokens }) => tokens.join(" ")),
    "HYD scrbr, ＥＥ İ 😀 L/H\r\nEe's sholder",
  ];
  for (const name of [...MODELS, "jin.model"]) cpSync(`${RELEASED}/models/${name}`, files.path(name));
  cpSync(projectPath("tests/fixtures/log.xlsx"), files.path("log.xlsx"));
  files.write("terms.csv", "from,to\nscrbr,scrubber\n");
  files.write("protect.txt", "HYD\n");
  files.write(
    "a.csv",
    `\ufeffid;text\r\n${texts.map((text, i) => `${i};"${text.replaceAll('"', '""')}"\r\n`).join("")}`,
  );
  files.write("a.jsonl", texts.map((text) => `${JSON.stringify({ text })}\n`).join(""));
  files.write("windows.txt", Buffer.from("\x93ee\x94 paid \x805 at the caf\xe9", "latin1"));
  files.write("wide.txt", Buffer.from("\ufeffee fell 😀", "utf16le").swap16());
  return { texts, models: MODELS };
}

Deno.test("lexnorm-clean (needs Node 20 or later, and npm)", { ignore: !(NODE >= 20) }, async (test) => {
  using files = scratch();
  const run = (command, ...args) =>
    spawnSync(command, args, { cwd: files.folder, encoding: "utf8", maxBuffer: 1e8 });
  const output = (...command) => {
    const { status, stdout, stderr } = run(...command);
    equal(status, 0, stderr);
    return stdout;
  };
  files.write("package.json", '{ "type": "module" }');
  output("npm", "install", "--offline", "--no-audit", "--no-fund", await packCleaner(files.folder));
  const inputs = await writeInputs(files), expected = readable(await answersOf(whole, files.path, inputs));
  const assertSame = (json) => {
    const answers = readable(json);
    for (const [name, answer] of Object.entries(expected)) {
      deepEqual({ [name]: answers[name] }, { [name]: answer });
    }
  };
  const call = (file) => `(${answersOf})(light, ${file}, ${JSON.stringify(inputs)})`;

  await test.step("the whole library's answers are worth comparing with", () => {
    for (const name of ["default", ...MODELS]) {
      ok(expected[name].flatMap(({ edits }) => edits).length > 10, name);
    }
    equal(expected["windows.txt"].out, "“employee” paid €5 at the café");
    match(expected.warning, /Did you mean dictionary/);
    for (const refusal of expected.refusals) match(refusal, /^LexnormError: .* must be a/);
  });

  await test.step("installs alone, in under 25 MB", () => {
    deepEqual(files.list("node_modules").filter((name) => !name.startsWith(".")), ["lexnorm-clean"]);
    const size = whole.sum(globSync(files.path("node_modules/**")).map((path) => statSync(path).size));
    ok(size > 1e6 && size < 25e6, `${size} bytes`);
  });

  await test.step("has type declarations that stand alone", () => {
    const source = files.write(
      "typed.ts",
      `import { loadCleaner, normalise } from "lexnorm-clean";
      const text: string = (await normalise("ee", { dictionary: [["a", "b"]] })).text;
      const wrong: number = (await (await loadCleaner()).clean([text]))[0]!.text;`,
    );
    const options = {
      module: ts.ModuleKind.NodeNext,
      target: ts.ScriptTarget.ES2022,
      strict: true,
      types: [],
    };
    const faults = ts.getPreEmitDiagnostics(
      ts.createProgram([source], { ...options, skipDefaultLibCheck: true }),
    );
    deepEqual(faults.map(({ messageText }) => messageText), [
      "Type 'string' is not assignable to type 'number'.",
    ]);
  });

  files.write(
    "probe.js",
    `import * as light from "lexnorm-clean";\nconsole.log(await ${call("(name) => name")});`,
  );
  for (const [name, ...command] of [[`Node ${NODE}`, "node"], ["Deno", Deno.execPath(), "run", "-A"]]) {
    await test.step(`gives the same results on ${name}`, () => {
      assertSame(output(...command, "probe.js"));
    });
  }

  await test.step({
    name: "gives the same results, bundled, in Chromium",
    ignore: !CHROMIUM,
    async fn() {
      const file = "async (name) => new File([Uint8Array.fromBase64(await contentOf(name))], name)";
      const page = files.write(
        "page.js",
        `import * as light from "lexnorm-clean";\nglobalThis.answers = ${call(file)};`,
      );
      const { outputFiles: [bundle] } = await esbuild.build({
        entryPoints: [page],
        bundle: true,
        write: false,
      })
        .finally(esbuild.stop);
      const answers = await withChromium(async (browser) => {
        const tab = await browser.newPage({ offline: true });
        await tab.exposeFunction("contentOf", (name) => Deno.readFileSync(files.path(name)).toBase64());
        await tab.addScriptTag({ content: bundle.text });
        return await tab.evaluate("answers");
      });
      assertSame(answers);
    },
  });

  await test.step("packs the model once, and carries the credits of its data", () => {
    const model = JSON.parse(Deno.readTextFileSync(projectPath("data/default_model/model.json"))).base64;
    const scripts = globSync("node_modules/lexnorm-clean/**/*.{js,html}", { cwd: files.folder });
    const start = model.slice(0, 2000),
      holders = scripts.filter((path) => files.read(path).replaceAll("\\\n", "").includes(start));
    equal(holders.length, 1);
    const notices = files.read("node_modules/lexnorm-clean/NOTICES.txt");
    for (
      const credit of [
        "default_model/README.md",
        "vocabulary/README.md",
        "vocabulary/SCOWL.txt",
        "vocabulary/SYMSPELL.txt",
      ]
    ) {
      ok(notices.includes(Deno.readTextFileSync(projectPath("data", credit)).trim()), credit);
    }
  });

  await test.step("serves the page, and saves it", async () => {
    const command = files.path("node_modules/.bin/lexnorm-clean");
    await using server = await serving(
      new Deno.Command(command, { args: ["page", "--port", "0"], stdout: "piped", stderr: "piped" }).spawn(),
    );
    output(command, "page", "--out", "saved.html");
    ok(files.read("saved.html") === await (await fetch(server.address)).text());
    const taken = run(command, "page", "--port", new URL(server.address).port);
    deepEqual([taken.status, taken.stdout], [1, ""]);
    match(taken.stderr, /^error: Port \d+ is in use.* --port\.\n$/);
    if (!CHROMIUM) return;
    await withChromium(async (browser) => {
      const page = await browser.newPage();
      page.setDefaultTimeout(180_000);
      await page.goto(server.address);
      await trySample(page);
    });
  });

  await test.step("lists the same terms as the whole library", async () => {
    const terms = await whole.findTerms(files.path("a.csv"), { column: "text" });
    ok(terms.length > 10);
    output(
      files.path("node_modules/.bin/lexnorm-clean"),
      ..."terms a.csv --column text --out t.csv".split(" "),
    );
    deepEqual(Deno.readFileSync(files.path("t.csv")), whole.termsTable(terms, "csv"));
  });

  await test.step("has a command, which refuses a model that it can't run", async () => {
    const command = [files.path("node_modules/.bin/lexnorm-clean"), "normalise", "a.csv", "--column", "text"];
    output(...command, "--out", "b.csv");
    equal(files.read("b.csv").slice(1), expected["a.csv"].out);

    const post = whole.definePostProcessor({ name: "idle", revise: (edits) => edits });
    await (await whole.trainModel("sample", { system: "lookup", post: [post] })).save(
      files.path("own.model"),
    );
    for (
      const [model, cause] of [["jin.model", '"jin"'], ["own.model", '"idle"'], ["twitter", '"twitter"']]
    ) {
      const { status, stdout, stderr } = run(...command, "--model", model);
      deepEqual([status, stdout], [1, ""]);
      match(stderr, new RegExp(`^error: .*${cause}.* the whole package.*\n$`));
    }
  });
});
