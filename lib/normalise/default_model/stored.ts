/** The default model as it is stored: an archive in base64, inside JSON, which Deno and any bundler can import. */
import { type ArchiveKind, decodeArchive } from "../../base/archive_format.ts";
import { loadVocabulary } from "../../spelling/vocabulary/mod.ts";
import { Knowledge, type StoredKnowledge } from "./knowledge.ts";
import { DefaultModel, type Weights } from "./model.ts";

export interface StoredModel {
  knowledge: StoredKnowledge;
  weights: Weights;
}

/** The kind of archive that holds a {@link StoredModel}. It ships with the code, so no older format is read. */
export const DEFAULT_MODEL_KIND: ArchiveKind = { name: "default model", format: 1 };

let loaded: Promise<DefaultModel> | undefined;

async function load(): Promise<DefaultModel> {
  const stored = await import("#default-model", { with: { type: "json" } });
  const characters = atob(stored.default.base64), bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  const { knowledge, weights } = decodeArchive<StoredModel>("the default model", bytes, DEFAULT_MODEL_KIND);
  return new DefaultModel(new Knowledge(knowledge, await loadVocabulary()), weights);
}

/** The default model, which is loaded once. */
export function defaultModel(): Promise<DefaultModel> {
  return loaded ??= load();
}
