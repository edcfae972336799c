import { deepEqual, equal, match } from "node:assert/strict";
import { existsSync } from "node:fs";
import { projectPath } from "../../lib/base/paths.ts";
import { frugal } from "../../lib/cli/memory.ts";
import { normaliseFile } from "../../lib/normalise/mod.ts";
import { finished, until } from "../command.ts";
import { scratch } from "../scratch.ts";

/** Starts `normalise`, reading from a pipe. It is the same command in both packages, and the light one starts sooner. */
function start(files, args, launcher = []) {
  const [command, ...rest] = [
    ...launcher,
    Deno.execPath(),
    "run",
    "-A",
    projectPath("lib/cli/clean_main.ts"),
  ];
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" };
  return new Deno.Command(command, { args: [...rest, "normalise", ...args], cwd: files.folder, ...pipes })
    .spawn();
}

Deno.test("an output that is replaced keeps its permissions", async () => {
  using files = scratch();
  const input = files.write("a.txt", "ee"), out = files.write("out.txt", "old");
  for (const mode of [0o600, 0o664, 0o440]) {
    await Deno.chmod(out, mode);
    await normaliseFile(input, { out, dictionary: [["ee", "employee"]] });
    deepEqual([Deno.statSync(out).mode & 0o777, files.read("out.txt")], [mode, "employee"]);
  }
});

Deno.test("a hang-up leaves no partial file, and under nohup the work goes on", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  for (
    const [launcher, code, left] of [[["env", "--default-signal=HUP"], 130, []], [["nohup"], 0, ["out.txt"]]]
  ) {
    using files = scratch();
    const child = start(files, ["--out", "out.txt"], launcher), input = child.stdin.getWriter();
    await input.write(new TextEncoder().encode("ee fell\n"));
    await until(() => files.read(files.list()[0]) === "employee fell\n");
    child.kill("SIGHUP");
    if (code !== 0) await child.status;
    await input.close().catch(() => {});
    deepEqual([(await finished(child)).code, files.list()], [code, left]);
  }
});

Deno.test(
  "a full disk gives one message, and no other output",
  { ignore: !existsSync("/dev/full") },
  async () => {
    using files = scratch();
    files.write("a.txt", "ee fell\n".repeat(100));
    const child = start(files, ["a.txt", "--out", "out.txt", "--edits", "/dev/full"]);
    await child.stdin.close();
    const { code, err } = await finished(child);
    equal(code, 1);
    match(err, /^error: \/dev\/full: no space left on device\n$/);
    deepEqual(files.list(), ["a.txt"]);
  },
);

Deno.test(
  "a hang-up during the second of two files leaves neither",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    using files = scratch();
    files.write("a.csv", "x,y\nee,ee\n");
    await Deno.symlink("/dev/stdin", files.path("b.csv"));
    const options = ["--column", "x", "--column", "y", "--in-column", "--out", "clean"];
    const child = start(files, ["a.csv", "b.csv", ...options], ["env", "--default-signal=HUP"]);
    const input = child.stdin.getWriter(), written = () => [...Deno.readDirSync(files.path("clean"))];
    await input.write(new TextEncoder().encode(`x,y\n${"ee,ee\n".repeat(300)}`));
    await until(() => written().filter(({ name }) => files.read(`clean/${name}`) !== "").length === 2);
    child.kill("SIGHUP");
    await child.status;
    await input.close().catch(() => {});
    deepEqual([(await finished(child)).code, written()], [130, []]);
  },
);

Deno.test("a long command collects its garbage once the heap is large", () => {
  const reports = [], monitor = frugal({ progress: (report) => void reports.push(report) });
  const lists = Array.from({ length: 30 }, () => new Array(1_000_000).fill(0.5));
  const before = Deno.memoryUsage().heapUsed;
  lists.length = 0;
  monitor.progress({ done: 1 });
  deepEqual([reports, before - Deno.memoryUsage().heapUsed > 200e6], [[{ done: 1 }], true]);
});
