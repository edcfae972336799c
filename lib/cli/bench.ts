import type { Command } from "commander";
import { oneOf } from "../base/errors.ts";
import { throwIfStopped } from "../base/monitor.ts";
import type { BenchRow } from "../bench/benchmark.ts";
import { describeProcessor } from "../bench/processor.ts";
import { threadCount } from "../engine/hardware.ts";
import { backendOption, list } from "./options.ts";
import { lexnormCommand, notice, printColumns, printJson, terminalMonitor } from "./terminal.ts";

export function benchCommand(program: Command): void {
  program.command("bench").description("measure speed beside PyTorch and other peers, on a quiet machine")
    .option("--only <names>", "only these rows; an unknown name lists them", list)
    .addOption(backendOption())
    .option("--json", "print a JSON list")
    .action(bench);
}

async function bench(
  { only, backend, json }: { only?: string[]; backend?: string; json?: boolean },
): Promise<void> {
  const { BENCHMARKS } = await import("../bench/registry.ts");
  const known = BENCHMARKS.flatMap(({ names }) => names), monitor = terminalMonitor();
  const wanted = only?.map((name) => oneOf("benchmark", name, known)) ?? known, rows: BenchRow[] = [];
  notice(`On ${describeProcessor()}, with ${threadCount()} of its ${navigator.hardwareConcurrency} threads.`);
  for (const benchmark of BENCHMARKS.filter(({ names }) => names.some((name) => wanted.includes(name)))) {
    notice(`Measuring ${benchmark.names.join(", ")}.`);
    const folder = await Deno.makeTempDir({ prefix: "lexnorm-bench-" });
    try {
      rows.push(...await benchmark.run({ monitor, folder, backend, lexnorm: lexnormCommand() }));
    } finally {
      await Deno.remove(folder, { recursive: true });
      throwIfStopped(monitor);
    }
  }
  const shown = rows.filter(({ name }) => wanted.includes(name));
  if (json) return await printJson(shown);
  const figure = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });
  await printColumns([
    ["name", "unit", "ours", "peer", "ratio", ""],
    ...shown.map((
      { name, unit, ours, peer, peerName },
    ) => [name, unit, figure(ours), figure(peer), figure(ours / peer), peerName]),
  ]);
}
