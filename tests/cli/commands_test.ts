import { deepEqual, equal, match, ok } from "node:assert/strict";
import { existsSync } from "node:fs";
import { projectPath } from "../../lib/base/paths.ts";
import { formatNorm } from "../../lib/data/formats/mod.ts";
import { loadDataset, loadModel, score, trainModel } from "../../lib/mod.ts";
import { finished, lexnorm, startLexnorm, until } from "../command.ts";
import { scratch } from "../scratch.ts";

const sample = await loadDataset("sample"), TEST = projectPath("data/sample/test.norm");
const TRAIN = ["train", "--system", "word-gru", "--dataset", "sample", "--preset", "quick"];

Deno.test("a saved model predicts identically in a new process, and score scores it", async () => {
  using files = scratch();
  files.setEnv("LEXNORM_CACHE", files.path("cache"));
  using model = await trainModel(sample, { preset: "quick", settings: { epochs: 4 } });
  await model.save(files.path("m"));
  const expected = await model.withPost(["dictionary"]).predict(sample.test);
  equal((await lexnorm(files, ["predict", "m", TEST])).out, formatNorm(await model.predict(sample.test)));
  files.write("p.norm", (await lexnorm(files, ["predict", "m", TEST, "--post", "dictionary"])).out);
  equal(files.read("p.norm"), formatNorm(expected));
  deepEqual(
    JSON.parse((await lexnorm(files, ["score", TEST, "p.norm", "--json"])).out),
    score(sample.test, expected),
  );
  match(
    (await lexnorm(files, ["score", TEST, "p.norm"])).out,
    /F1 \(paper\) +0\.\d{4} +0\.\d{4} to 0\.\d{4}/,
  );
});

Deno.test("after kill -9, train goes on to the result of an unbroken run, with any number of threads", async () => {
  using files = scratch();
  const args = [...TRAIN, "--seed", "7", "--set", "epochs=5"];
  const killed = startLexnorm(files, [...args, "--out", "a"], { LEXNORM_CHECKPOINT_SECONDS: "0.001" });
  const folder = () => files.list("cache/checkpoints").find((name) => !name.endsWith(".lock"));
  await until(() => files.list(`cache/checkpoints/${folder()}`).some((name) => name.endsWith(".checkpoint")));
  killed.kill("SIGKILL");
  await finished(killed);
  ok(!existsSync(files.path("a")));

  const resumed = await lexnorm(files, [...args, "--out", "a"], { LEXNORM_THREADS: "1" });
  match(resumed.err, /Going on from the checkpoint/);
  const { backend, device, seconds, ...used } = JSON.parse(resumed.out);
  deepEqual(used, { system: "word-gru", embedding: "normal", preset: "quick", seed: 7 });
  ok(backend && device && seconds > 0);
  await lexnorm(files, [...args, "--out", "b"], { LEXNORM_THREADS: "3" });
  using a = await loadModel(files.path("a")), b = await loadModel(files.path("b"));
  deepEqual([a.info.curve, await a.normaliser.state()], [b.info.curve, await b.normaliser.state()]);
});

Deno.test("with no compiler, training falls back and says why; native, if asked for, is an error", async () => {
  using files = scratch();
  const env = { LEXNORM_TOOLS: files.path("tools"), CXX: "no-such-compiler", LEXNORM_BACKEND: "" };
  const fallback = await lexnorm(
    files,
    [...TRAIN, "--set", "epochs=1", "--set", "batch=200", "--out", "m"],
    env,
  );
  match(
    fallback.err,
    /No native backend: a C\+\+ compiler is needed.*no-such-compiler is not installed\. Using (wasm|webgpu)/,
  );
  ok(JSON.parse(fallback.out).backend !== "native" && !/software/.test(fallback.out));
  const asked = await lexnorm(files, [...TRAIN, "--backend", "native", "--out", "n"], env);
  deepEqual([asked.code, asked.out], [1, ""]);
  match(asked.err, /^error: The native backend can't be had: a C\+\+ compiler/);
});

Deno.test("doctor and data stats describe the machine and a dataset", async () => {
  using files = scratch();
  const { out } = await lexnorm(files, ["doctor"], { LEXNORM_MIRROR: "" });
  for (
    const line of [
      /^backend +\w+$/m,
      /^device +\S/m,
      /^Deno +2\./m,
      /^sample +at hand/m,
      /^twitter +not at hand/m,
    ]
  ) match(out, line);
  const { test } = JSON.parse((await lexnorm(files, ["data", "stats", "sample", "--json"])).out);
  deepEqual([test.documents, test["Total erroneous"]], [sample.test.length, test.changes]);
  match(
    (await lexnorm(files, ["data", "stats", TEST])).out,
    new RegExp(`^documents +${sample.test.length}$`, "m"),
  );
});

Deno.test("bad input gets one message, no stack trace and no output", async () => {
  using files = scratch();
  files.write("bad.norm", "ee\temployee\na\tb\tc\n");
  files.write("short.norm", "ee\temployee\n");
  await (await trainModel(sample, { system: "lookup" })).save(files.path("m"));
  const lookup = ["train", "--system", "lookup"];
  const cases = [
    [[...lookup, "--train", "bad.norm", "--out", "x"], /bad\.norm, line 2: /],
    [[...lookup, "--out", "x"], /--dataset NAME or --train FILE/],
    [[...lookup, "--train", "short.norm", "--out", "short.norm"], /this is an input too/],
    [[...lookup, "--dataset", "sample", "--out", "x", "--seed", "one"], /Expected a whole number/],
    [["predict", "m", TEST, "--post", "flagger"], /has no flagger/],
    [["score", TEST, "short.norm"], /short\.norm: it does not match/],
    [["reproduce", "table3", "--variant", "gauss"], /Choose from: uniform-learned/],
    [["reproduce", "table3", "--set", "hiden=1"], /Unknown setting "hiden"/],
    [["reproduce", "table3", "--shard", "0/2"], /Expected I\/N/],
  ];
  for (const [args, message] of cases) {
    const { code, out, err } = await lexnorm(files, args);
    deepEqual([code, out, /^\s+at /m.test(err)], [1, "", false], err);
    match(err, message);
  }
  ok(!existsSync(files.path("x")));
});

Deno.test("importing the library, and finding a table, load no TensorFlow, Plotly or danfo", async () => {
  const code = `import { createRequire } from "node:module"; import { findTable } from "lexnorm";
    await findTable("table3"); console.log(Object.keys(createRequire(Deno.cwd() + "/").cache).join("\\n"));`;
  const options = { args: ["eval", code], cwd: projectPath(), stdout: "piped", stderr: "piped" };
  const loaded = await finished(new Deno.Command(Deno.execPath(), options).spawn());
  deepEqual([loaded.code, loaded.out.match(/tensorflow|plotly|danfo|jsdom|exceljs/)], [0, null], loaded.err);
});
