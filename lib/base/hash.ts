import { createHash } from "node:crypto";
import { fileError } from "./files.ts";

/** SHA-256, in hexadecimal. */
export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** SHA-256 of a file of any size. */
export async function fileSha256(path: string): Promise<string> {
  const hash = createHash("sha256");
  try {
    for await (const chunk of (await Deno.open(path)).readable) hash.update(chunk);
  } catch (error) {
    throw fileError(path, error);
  }
  return hash.digest("hex");
}

/** A short name for a JSON value that does not depend on the order of its keys. */
export function fingerprint(value: unknown): string {
  const sortKeys = (_key: string, item: unknown): unknown =>
    item && typeof item === "object" && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => a < b ? -1 : 1))
      : item;
  return sha256(JSON.stringify(value, sortKeys)).slice(0, 16);
}
