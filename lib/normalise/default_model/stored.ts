/** The default model as it is stored: an archive in base64, inside JSON, which Deno and any bundler can import. */
import { type ArchiveKind, decodeArchive } from "../../base/archive_format.ts";
import type { Knowledge } from "./knowledge.ts";
import { DefaultModel } from "./model.ts";

/** The kind of archive that holds its {@link Knowledge}. */
export const DEFAULT_MODEL_KIND: ArchiveKind = { name: "default model", format: 1 };

let loaded: Promise<DefaultModel> | undefined;

async function load(): Promise<DefaultModel> {
  const stored = await import("#default-model", { with: { type: "json" } });
  const characters = atob(stored.default.base64), bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return new DefaultModel(decodeArchive<Knowledge>("the default model", bytes, DEFAULT_MODEL_KIND));
}

/** The default model, which is loaded once. */
export function defaultModel(): Promise<DefaultModel> {
  return loaded ??= load();
}
