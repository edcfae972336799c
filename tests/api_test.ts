import { deepEqual, equal, match, ok, rejects, throws } from "node:assert/strict";
import signatures from "../lib/api/signatures.json" with { type: "json" };
import { projectPath } from "../lib/base/paths.ts";
import * as lexnorm from "../lib/mod.ts";
import { apiFiles } from "../tools/api.ts";

const { loadDataset, normalise, score, trainModel } = lexnorm;
const sample = await loadDataset("sample"), model = await trainModel(sample, { system: "lookup" });

async function warningsOf(work) {
  const warnings = [], { warn } = console;
  console.warn = (message) => warnings.push(message);
  try {
    await work();
  } finally {
    console.warn = warn;
  }
  return warnings;
}

Deno.test("the checks are those of today's signatures; if not, run `deno task api`", async () => {
  for (const [path, text] of Object.entries(await apiFiles())) {
    ok(Deno.readTextFileSync(projectPath(path)) === text, path);
  }
});

Deno.test("an unknown option is named once, with its right place, and the call goes on", async () => {
  const lookup = (options) => () => trainModel(sample, { system: "lookup", ...options });
  const cases = [
    [lookup({ epoch: 3 }), /trainModel has no option "epoch".* settings: \{ epochs: /],
    [lookup({ frozen: true }), /settings: \{ "embedding.frozen": /],
    [lookup({ Preset: "quick" }), /Did you mean preset\?/],
    [lookup({ colour: "red" }), /Its options are .*system/],
    [() => normalise("Ee fell.", { dictonary: [] }), /normalise has no option "dictonary".* dictionary\?/],
    [() => model.predict(sample.test, { minconfidence: 1 }), /predict has no option .* minConfidence\?/],
    [() => lexnorm.findRun({ dataset: "sample", sytem: "lookup" }), /Did you mean system\?/],
    [() => sample.test.map(() => score(sample.test, sample.test, { cased: true })), /Did you mean case\?/],
  ];
  for (const [call, message] of cases) {
    const warnings = await warningsOf(call);
    equal(warnings.length, 1, String(warnings));
    match(warnings[0], message);
  }
});

Deno.test("calls that worked with no type check still work, in silence", async () => {
  const warnings = await warningsOf(async () => {
    equal(score(sample.test, sample.test, model.convention).paper.f1, 1);
    equal(lexnorm.mean(Float32Array.of(1, 3)), 2);
    equal(lexnorm.countOf("aab").get("a"), 2);
    equal((await Promise.all(["ee", "ee fell"].map(normalise)))[1].text, "employee fell");
    deepEqual(lexnorm.range("2"), [0, 1]);
    await trainModel({ ...sample }, { system: "lookup", seed: undefined, epoch: undefined });
  });
  deepEqual(warnings, []);
});

Deno.test("an argument of the wrong type is refused by name", async () => {
  const refusals = [
    [() => trainModel(42), /^trainModel: choice must be a text or an object with train.*, not 42\.$/],
    [() => trainModel(), /choice must be .*, and is missing/],
    [() => trainModel(loadDataset("sample")), /a promise; put `await` before it/],
    [() => trainModel(sample.train), /not a list/],
    [() => trainModel(sample, "lookup"), /options must be an object, not the text "lookup"/],
    [() => trainModel(sample, { system: 3 }), /options\.system must be a text or an object, not 3/],
    [() => normalise(["ee fell"]), /text.* must be a text, not a list/],
    [() => model.predict("ee fell"), /predict: documents must be a list, not the text/],
    [() => model.predict(["ee", "fell"]), /documents\[0\] must be an object with tokens/],
    [() => model.propose([{ tokens: ["ee"] }, { tokens: "fell" }]), /documents\[1\]\.tokens must be a list/],
    [() => model.save(), /save: path must be a text/],
  ];
  for (const [call, message] of refusals) await rejects(call(), { name: "LexnormError", message });
  throws(() => model.withPost("dictionary"), { name: "LexnormError", message: /names must be a list/ });
  throws(() => score(sample, sample.test), {
    name: "LexnormError",
    message: /gold must be a list, not an object/,
  });
});

Deno.test("no public function lets a TypeError out for a first argument of the wrong type", async () => {
  const leaks = [];
  for (const [name, { parameters: [first] }] of Object.entries(signatures)) {
    if (!first || first.optional || first.shape.length === 0) continue;
    for (const value of [undefined, null, Symbol("wrong")]) {
      await Promise.try(lexnorm[name], value).catch((error) => {
        if (!(error instanceof lexnorm.LexnormError)) leaks.push(`${name}(${String(value)}): ${error}`);
      });
    }
  }
  deepEqual(leaks, []);
});
