import { createReadStream, statSync } from "node:fs";
import { fileError, isFile } from "../base/files.ts";
import type { ByteSource } from "./source.ts";

/** The bytes of the file at a path. It is opened when the first are asked for. */
export function fileSource(path: string): ByteSource {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    try {
      yield* createReadStream(path);
    } catch (error) {
      throw fileError(path, error);
    }
  }
  return { name: path, path, bytes: bytes(), ...isFile(path) && { size: statSync(path).size, again: bytes } };
}
