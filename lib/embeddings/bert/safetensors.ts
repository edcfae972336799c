/** Reads the safetensors format: the header's length, a JSON header, then the numbers. */
import { z } from "zod";
import { InputError } from "../../base/errors.ts";
import { MEGABYTE, readBytes } from "../../base/files.ts";

/** BERT-large takes 1,345 MB. */
const MAX_BYTES = 2000 * MEGABYTE;

const ENTRY = z.object({
  dtype: z.string(),
  shape: z.array(z.int().nonnegative()),
  data_offsets: z.tuple([z.int().nonnegative(), z.int().nonnegative()]),
});

const DECODERS = new Map<string, (buffer: ArrayBuffer) => Float32Array>([
  ["F32", (buffer) => new Float32Array(buffer)],
  ["F16", (buffer) => new Float32Array(new Float16Array(buffer))],
  [
    "BF16",
    (buffer) => new Float32Array(Uint32Array.from(new Uint16Array(buffer), (half) => half << 16).buffer),
  ],
]);

export interface StoredTensor {
  shape: number[];
  values(): Float32Array;
}

/** The floating-point tensors of a file, by name. */
export async function readSafetensors(path: string): Promise<Map<string, StoredTensor>> {
  const bytes = await readBytes(path, MAX_BYTES), tensors = new Map<string, StoredTensor>();
  const damaged = new InputError(path, "this is not a safetensors file, or it is cut short");
  let start: number, entries: [string, z.infer<typeof ENTRY>][];
  try {
    start = 8 + Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
    if (start > bytes.length) throw damaged;
    const { __metadata__: _, ...header } = JSON.parse(new TextDecoder().decode(bytes.subarray(8, start)));
    entries = Object.entries(z.record(z.string(), ENTRY).parse(header));
  } catch {
    throw damaged;
  }
  for (const [name, { dtype, shape, data_offsets: [from, to] }] of entries) {
    const decode = DECODERS.get(dtype), size = shape.reduce((product, length) => product * length, 1);
    if (!decode) continue;
    if (start + to > bytes.length || to - from !== size * (dtype === "F32" ? 4 : 2)) throw damaged;
    tensors.set(name, { shape, values: () => decode(bytes.slice(start + from, start + to).buffer) });
  }
  return tensors;
}
