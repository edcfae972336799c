/**
 * `deno task test [--quick] [FILE...]`: format, lint, types, documentation, tests and notebooks. With `--quick`, only
 * the everyday part of the tests; with files, only their tests.
 */
import { globSync } from "node:fs";
import { join } from "node:path";
import { range } from "../lib/base/collections.ts";
import { LexnormError } from "../lib/base/errors.ts";
import { projectPath } from "../lib/base/paths.ts";
import { runTask, setUpJupyter, setUpTraining } from "./jupyter.ts";

const CHECKS = [["fmt", "--check"], ["lint"], ["check", "--quiet", "lib", "tools"], [
  "doc",
  "--quiet",
  "--lint",
  "lib/mod.ts",
]];
/** The files at the top of tests/ take longest, so they start first. */
const ALL = ["tests/*_test.ts", "tests/*/**/*_test.ts"];
/** Those that take seconds each, and need no browser, no Jupyter and no network. */
const QUICK = [
  "tests/{api,imports}_test.ts",
  "tests/{annotate,base,learn,nn,normalise,spelling,text}/*_test.ts",
  "tests/evaluation/{error_counts,error_rows,metrics}_test.ts",
  "tests/data/formats_test.ts",
  "tests/models/recipes_test.ts",
];
const MAX_JOBS = 4;
const SLOWEST_SHOWN = 10;

/** How long each check and each test file took. */
const secondsOf = new Map<string, number>();

interface Outcome {
  name: string;
  status: "passed" | "failed" | "skipped";
}

function timeLine([name, seconds]: [string, number]): string {
  return `${seconds.toFixed(1).padStart(7)} s  ${name}`;
}

/** Runs Deno, and when it ends prints its output in one piece, and its seconds under `name`. */
async function deno(name: string, args: string[]): Promise<boolean> {
  const start = performance.now();
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: projectPath() })
    .output();
  const seconds = (performance.now() - start) / 1000;
  const output = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("").trim();
  secondsOf.set(name, seconds);
  console.log(`${output && `${output}\n`}${timeLine([name, seconds])}`);
  return success;
}

/** Each file gets a process, since a process has one backend and one environment. */
async function testFile(file: string, report: string): Promise<Outcome[]> {
  await Deno.writeTextFile(report, "");
  const success = await deno(file, ["test", "-A", "--no-check", `--junit-path=${report}`, file]);
  const cases = (await Deno.readTextFile(report)).matchAll(
    /<testcase name="([^"]*)"[^>]*?(?:\/>|>(.*?)<\/testcase>)/gs,
  );
  const outcomes = Array.from(cases, ([, name, body = ""]): Outcome => ({
    name: `${file}: ${name!.replaceAll("&apos;", "'").replaceAll("&quot;", '"').replaceAll("&gt;", ">")}`,
    status: /<(failure|error)\b/.test(body) ? "failed" : body.includes("<skipped") ? "skipped" : "passed",
  }));
  const crashed = !success && !outcomes.some(({ status }) => status === "failed");
  return crashed ? [...outcomes, { name: `${file} did not run to its end`, status: "failed" }] : outcomes;
}

await runTask(async () => {
  const isQuick = Deno.args.includes("--quick"), named = Deno.args.filter((arg) => arg !== "--quick");
  const unknown = named.find((arg) => arg.startsWith("-"));
  if (unknown) throw new LexnormError(`Unknown option ${unknown}. Use: deno task test [--quick] [FILE...]`);
  await Promise.all([setUpTraining(), isQuick || setUpJupyter()]);
  const start = performance.now();
  const outcomes: Outcome[] = [], reports = await Deno.makeTempDir({ prefix: "lexnorm-reports-" });
  for (const check of named.length > 0 ? [] : CHECKS) {
    const name = `deno ${check.join(" ")}`;
    if (!await deno(name, check)) outcomes.push({ name, status: "failed" });
  }

  const queue = named.length > 0
    ? named
    : (isQuick ? QUICK : ALL).flatMap((pattern) => globSync(pattern, { cwd: projectPath() }).sort());
  await Promise.all(
    range(Math.min(MAX_JOBS, navigator.hardwareConcurrency)).map(async (job) => {
      for (let file; (file = queue.shift());) {
        outcomes.push(...await testFile(file, join(reports, `${job}.xml`)));
      }
    }),
  );
  await Deno.remove(reports, { recursive: true });

  const [passed, failed, skipped] = ["passed", "failed", "skipped"].map((wanted) =>
    outcomes.filter(({ status }) => status === wanted).map(({ name }) => `\n  ${name}`)
  ) as [string[], string[], string[]];
  const slowest = [...secondsOf].sort(([, a], [, b]) => b - a).slice(0, SLOWEST_SHOWN);
  const whole = timeLine(["in all, by the clock", (performance.now() - start) / 1000]);
  console.log(`\nSlowest:\n${[...slowest.map(timeLine), whole].join("\n")}`);
  if (skipped.length > 0) console.log(`\nSkipped, for want of data or a tool:${skipped.join("")}`);
  if (failed.length > 0) console.log(`\nFailed:${failed.join("")}`);
  console.log(`\n${passed.length} passed, ${failed.length} failed`);
  if (failed.length > 0) Deno.exit(1);
});
