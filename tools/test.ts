/** `deno task test [FILE...]`: format, lint, types, tests and notebooks. With files, only their tests. */
import { projectPath } from "../lib/base/paths.ts";
import { runTask, setUpJupyter, setUpTraining } from "./jupyter.ts";

const CHECKS = [["fmt", "--check"], ["lint"], ["check", "--quiet", "lib", "tools"]];

async function deno(args: string[], env: Record<string, string> = {}): Promise<boolean> {
  console.error(`\n> deno ${args.join(" ")}`);
  return (await new Deno.Command(Deno.execPath(), { args, env, cwd: projectPath() }).spawn().status).success;
}

/** The outcome of each test, from Deno's JUnit report. */
function outcomesIn(report: string): { name: string; failed: boolean; skipped: boolean }[] {
  return [...report.matchAll(/<testcase name="([^"]*)"[^>]*?(?:\/>|>(.*?)<\/testcase>)/gs)].map((
    [, name, body = ""],
  ) => ({
    name: name!.replaceAll("&apos;", "'").replaceAll("&quot;", '"'),
    failed: /<(failure|error)\b/.test(body),
    skipped: body.includes("<skipped"),
  }));
}

await runTask(async () => {
  await Promise.all([setUpTraining(), setUpJupyter()]);
  let failed = 0;
  for (const check of Deno.args.length > 0 ? [] : CHECKS) failed += Number(!await deno(check));

  const report = await Deno.makeTempFile({ suffix: ".xml" });
  const files = Deno.args.length > 0 ? Deno.args : ["tests"];
  const passed = await deno(["test", "-A", "--no-check", `--junit-path=${report}`, ...files]);
  const outcomes = outcomesIn(await Deno.readTextFile(report));
  await Deno.remove(report);

  const skipped = outcomes.filter(({ skipped }) => skipped),
    failures = outcomes.filter(({ failed }) => failed).length;
  if (skipped.length > 0) {
    console.log(`Skipped, for want of data or a tool:${skipped.map(({ name }) => `\n  ${name}`).join("")}`);
  }
  failed += failures || Number(!passed);
  console.log(`${outcomes.length - skipped.length - failures} passed, ${failed} failed`);
  if (failed > 0) Deno.exit(1);
});
