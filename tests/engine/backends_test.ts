import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { useBackend } from "../../lib/engine/backend.ts";
import { runTool } from "../../lib/engine/install.ts";
import { isSoftware, startWebGpu } from "../../lib/engine/webgpu/mod.ts";
import { loadModel } from "../../lib/models/model.ts";
import { scratch } from "../scratch.ts";
import { HAS_ADAPTER } from "./adapter.ts";
import { exercise, otherCurves, trainQuickly, verdictsOf } from "./exercises.ts";

const PROBE = fileURLToPath(new URL("backend_probe.ts", import.meta.url));

/** Within this share of the largest expected number. */
function assertClose(actual: number[], expected: number[], share: number, name: string) {
  assert.equal(actual.length, expected.length, name);
  const largest = expected.reduce((top, x) => Math.max(top, Math.abs(x)), 0);
  assert.ok(largest > 0, name);
  const wrong = expected.findIndex((x, i) => !(Math.abs(x - (actual[i] ?? NaN)) <= share * largest));
  assert.equal(wrong, -1, `${name}[${wrong}] is ${actual[wrong]}, not ${expected[wrong]}`);
}

/** A label with over half the probability is in no tie. */
function assertSameEdits(a: Record<string, number>, b: Record<string, number>) {
  const clear = Object.keys({ ...a, ...b }).filter((edit) => a[edit]! > 0.51 || b[edit]! > 0.51);
  assert.ok(clear.length >= 10, `only ${clear.length} edits`);
  assertClose(clear.map((edit) => a[edit]!), clear.map((edit) => b[edit]!), 1e-4, "confidences");
}

for (const name of ["wasm", "webgpu"]) {
  Deno.test(`the ${name} backend`, { ignore: name === "webgpu" && !HAS_ADAPTER }, async (t) => {
    using files = scratch();
    files.setEnv("LEXNORM_CACHE", files.path("cache"));
    await useBackend();
    using native = await trainQuickly();
    await native.save(files.path("native.model"));
    const report = JSON.parse(await runTool(Deno.execPath(), ["run", "-A", PROBE, name, files.folder]));
    assert.equal(report.backend.name, name);

    await t.step("gives native's losses, gradients and updates", async () => {
      for (const [part, expected] of Object.entries(await exercise())) {
        assertClose(report.numbers[part], expected, 1e-4, part);
      }
    });

    await t.step("follows native's learning curve, with every network", async () => {
      const losses = (curve: readonly { loss: number }[]) => curve.map(({ loss }) => loss);
      assertClose(losses(report.curve), losses(native.info.curve), 1e-3, "losses");
      for (const [network, expected] of Object.entries(await otherCurves())) {
        assertClose(report.otherCurves[network], expected, 1e-3, network);
      }
    });

    await t.step("exchanges models with native", async () => {
      assertSameEdits(report.verdicts.theirs, await verdictsOf(native));
      using other = await loadModel(files.path(`${name}.model`));
      assert.equal(other.info.backend, name);
      assertSameEdits(report.verdicts.own, await verdictsOf(other));
    });

    await t.step("refuses a tensor that is too large, and works on", () => {
      assert.match(
        report.faults.tooLarge,
        /^(The wasm backend is out of memory|A tensor of 160000 MB is more)/,
      );
      assert.deepEqual(report.faults.afterwards, [2, 3]);
    });
    if (name === "wasm") return;

    await t.step("keeps a step on the device, in as many dispatches as docs/gpu.md says", () => {
      const step = (dispatches: number) => ({ dispatches, readBacks: 0 });
      assert.deepEqual(report.use.narrow, [step(43), step(43)]);
      assert.deepEqual(report.use.wide, [step(39 + 4 * 3), step(39 + 4 * 5)]);
      assert.deepEqual(report.use.clipped, step(43 + 12));
    });

    await t.step("reuses its buffers for batches of new sizes", () => {
      assert.ok(report.use.createdForNewSizes <= 5, `${report.use.createdForNewSizes} new buffers`);
    });

    await t.step("gives no numbers after a fault", () => {
      assert.match(report.faults.readAtOnce, /^On webgpu a tensor can't be read at once/);
      assert.match(report.faults.lost, /^The WebGPU device was lost/);
      for (const message of report.faults.refused) {
        assert.match(message, /^The WebGPU device refused a command/);
      }
    });

    await t.step("calls a software adapter what it is", () => {
      const { isGpu, device } = report.backend;
      assert.equal(isGpu, !device.startsWith("software adapter, "));
      assert.ok(!isGpu || !/llvmpipe/.test(device));
    });
  });
}

Deno.test("a software adapter is recognised, and taken only when asked for", async () => {
  const info = { description: "llvmpipe (LLVM 15.0.6, 256 bits)", isFallbackAdapter: false };
  assert.ok(isSoftware(info) && isSoftware({ description: "Unknown", isFallbackAdapter: true }));
  assert.ok(!isSoftware({ ...info, description: "AMD Radeon RX 7900 XTX (RADV NAVI31)" }));
  Object.defineProperty(navigator, "gpu", {
    configurable: true,
    value: { requestAdapter: () => ({ info }) },
  });
  try {
    await assert.rejects(startWebGpu({ allowSoftware: false }), /only a software adapter/);
  } finally {
    Reflect.deleteProperty(navigator, "gpu");
  }
});
