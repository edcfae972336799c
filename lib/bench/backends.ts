/** The `wasm` backend beside `native`, at the `cpu` preset, in alternating turns. */
import { range } from "../base/collections.ts";
import { tick } from "../base/monitor.ts";
import { loadDataset } from "../data/dataset.ts";
import { type Benchmark, type BenchRow, converse, median, peerScript } from "./benchmark.ts";

/** About how many turns each side trains for, and then predicts for. The first of each is a warm-up. */
export const TURNS = 6;

export interface Turn {
  work: "train" | "predict";
  /** In tokens a second. */
  speed: number;
}

function speedOf(turns: readonly Turn[], work: Turn["work"]): number {
  return median(turns.filter((turn) => turn.work === work).slice(1).map(({ speed }) => speed));
}

export const BACKEND_BENCHMARK: Benchmark = {
  names: ["wasm-train", "wasm-predict"],
  async run({ monitor }): Promise<BenchRow[]> {
    await loadDataset("twitter", { monitor });
    const side = (backend: string, epochs: number): ReturnType<typeof converse> =>
      converse([Deno.execPath(), "run", "-A", peerScript("backend_turns.ts"), backend, String(epochs)]);
    using wasm = side("wasm", 1), native = side("native", 3);
    const ours: Turn[] = [], peer: Turn[] = [];
    for (const done of range(2 * TURNS)) {
      ours.push(await wasm.ask<Turn>({}));
      peer.push(await native.ask<Turn>({}));
      await tick(monitor, { task: "wasm beside native", done: done + 1, total: 2 * TURNS, unit: "turns" });
    }
    return (["train", "predict"] as const).map((work) => ({
      name: `wasm-${work}`,
      unit: "tokens/s",
      ours: speedOf(ours, work),
      peer: speedOf(peer, work),
      peerName: "the native backend",
    }));
  },
};
