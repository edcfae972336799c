import { equal, match } from "node:assert/strict";
import { describeProcessor } from "../../lib/bench/processor.ts";

const details = (vendor, family, model, flags) =>
  `vendor_id\t: ${vendor}\ncpu family\t: ${family}\nmodel\t\t: ${model}\nmodel name\t: Chip\nflags\t\t: fpu ${flags}\n`;

Deno.test("a processor is named with its generation, where that is known", () => {
  equal(describeProcessor(details("AuthenticAMD", 25, 1, "avx2")), "Chip (Zen 3, family 25, model 1, AVX2)");
  match(describeProcessor(details("AuthenticAMD", 25, 17, "avx2 avx512f")), /Zen 4.*AVX-512/);
  match(describeProcessor(details("GenuineIntel", 6, 143, "avx512f")), /Sapphire Rapids/);
  equal(describeProcessor(details("GenuineIntel", 6, 1, "sse")), "Chip (family 6, model 1, no AVX2)");
  match(describeProcessor(""), /^CPU/);
});
