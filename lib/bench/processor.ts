/** Names the processor's generation. A cloud machine calls itself only "AMD EPYC", and ratios differ by generation. */
import { cpuDetails, cpuName } from "../engine/hardware.ts";

const INTEL_SERVERS: Record<number, string> = {
  0x55: "Skylake or Cascade Lake",
  0x6a: "Ice Lake",
  0x8f: "Sapphire Rapids",
  0xad: "Granite Rapids",
  0xcf: "Emerald Rapids",
};

function generationOf(vendor: string | undefined, family: number, model: number): string | undefined {
  if (vendor === "GenuineIntel") return family === 6 ? INTEL_SERVERS[model] : undefined;
  if (vendor !== "AuthenticAMD") return undefined;
  if (family === 0x17) return model < 0x30 ? "Zen" : "Zen 2";
  if (family === 0x19) return model < 0x10 || model >= 0x20 && model < 0x60 ? "Zen 3" : "Zen 4";
  return family === 0x1a ? "Zen 5" : undefined;
}

/** Such as "AMD EPYC (Zen 3, family 25, model 1, AVX2)", from the text of `/proc/cpuinfo`. */
export function describeProcessor(details: string = cpuDetails()): string {
  const field = (name: string): string | undefined =>
    new RegExp(`^${name}\\s*: (.*)`, "m").exec(details)?.[1];
  const family = field("cpu family"), model = field("model"), flags = field("flags")?.split(" ") ?? [];
  if (!family || !model) return cpuName();
  const vectors = flags.includes("avx512f") ? "AVX-512" : flags.includes("avx2") ? "AVX2" : "no AVX2";
  const generation = generationOf(field("vendor_id"), Number(family), Number(model));
  const parts = [...generation ? [generation] : [], `family ${family}`, `model ${model}`, vectors];
  return `${field("model name")} (${parts.join(", ")})`;
}
