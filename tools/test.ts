/** `deno task test [FILE...]`: format, lint, types, tests and notebooks. With files, only their tests. */
import { globSync } from "node:fs";
import { join } from "node:path";
import { range } from "../lib/base/collections.ts";
import { projectPath } from "../lib/base/paths.ts";
import { runTask, setUpJupyter, setUpTraining } from "./jupyter.ts";

const CHECKS = [["fmt", "--check"], ["lint"], ["check", "--quiet", "lib", "tools"]];
const MAX_JOBS = 4;

interface Outcome {
  name: string;
  status: "passed" | "failed" | "skipped";
}

/** Runs Deno, and prints its output in one piece when it ends. */
async function deno(args: string[]): Promise<boolean> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: projectPath() })
    .output();
  console.log([stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("").trim());
  return success;
}

/** Each file gets a process, since a process has one backend and one environment. */
async function testFile(file: string, report: string): Promise<Outcome[]> {
  await Deno.writeTextFile(report, "");
  const success = await deno(["test", "-A", "--no-check", `--junit-path=${report}`, file]);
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
  await Promise.all([setUpTraining(), setUpJupyter()]);
  const outcomes: Outcome[] = [], reports = await Deno.makeTempDir({ prefix: "lexnorm-reports-" });
  for (const check of Deno.args.length > 0 ? [] : CHECKS) {
    if (!await deno(check)) outcomes.push({ name: `deno ${check.join(" ")}`, status: "failed" });
  }

  // The files at the top of tests/ take longest, so they start first.
  const all = ["tests/*_test.ts", "tests/*/**/*_test.ts"].flatMap((pattern) =>
    globSync(pattern, { cwd: projectPath() }).sort()
  );
  const queue = Deno.args.length > 0 ? [...Deno.args] : all;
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
  if (skipped.length > 0) console.log(`\nSkipped, for want of data or a tool:${skipped.join("")}`);
  if (failed.length > 0) console.log(`\nFailed:${failed.join("")}`);
  console.log(`\n${passed.length} passed, ${failed.length} failed`);
  if (failed.length > 0) Deno.exit(1);
});
