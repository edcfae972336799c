/** The published BERT, from Hugging Face's own cache if it is there, and otherwise downloaded into ours. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { LexnormError } from "../../base/errors.ts";
import type { Monitor } from "../../base/monitor.ts";
import { fetchSource, isAtHand, localCopy } from "../../data/download.ts";
import type { Source } from "../../data/sources.ts";
import { hasPinnedHash } from "../../data/verify.ts";
import type { ModelFiles } from "./files.ts";

/** Names a model's files for ever: by commit, size and hash. */
export interface HubReference {
  repository: string;
  revision: string;
  files: Record<string, { bytes: number; sha256: string }>;
}

export const BERT_BASE: HubReference = {
  repository: "google-bert/bert-base-uncased",
  revision: "86b5e0934494bd15c9632b12f734a8a67f723594",
  files: {
    "config.json": { bytes: 570, sha256: "7160e1553ad2ca51d8c1cb066be533db31826e12d173824c1bb0cb1a4f187d20" },
    "tokenizer.json": {
      bytes: 466_062,
      sha256: "ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98",
    },
    "model.safetensors": {
      bytes: 440_449_768,
      sha256: "68d45e234eb4a928074dfd868cead0219ab85354cc53d20e772753c6bb9169d3",
    },
  },
};

const variable = (name: string): string | undefined => Deno.env.get(name) || undefined;

function hubCopy({ repository, revision }: HubReference, name: string): string | undefined {
  const home = variable("HF_HOME") ??
    join(variable("XDG_CACHE_HOME") ?? join(homedir(), ".cache"), "huggingface");
  const folder = join(
    variable("HF_HUB_CACHE") ?? join(home, "hub"),
    `models--${repository.replace("/", "--")}`,
  );
  return [join(folder, "snapshots", revision, name)].find((path) => existsSync(path));
}

function sourceOf({ repository, revision, files }: HubReference, name: string): Source {
  const endpoint = (variable("HF_ENDPOINT") ?? "https://huggingface.co").replace(/\/+$/, "");
  return {
    ...files[name],
    file: `${repository}/${name}`,
    url: `${endpoint}/${repository}/resolve/${revision}/${name}`,
  };
}

/** Whether the model can be had with no network. */
export function isCached(reference: HubReference): boolean {
  return Object.keys(reference.files).every((name) =>
    hubCopy(reference, name) || isAtHand(sourceOf(reference, name))
  );
}

async function fetchFile(reference: HubReference, name: string, monitor: Monitor): Promise<string> {
  const copy = hubCopy(reference, name), source = sourceOf(reference, name), token = variable("HF_TOKEN");
  if (copy && await hasPinnedHash(source, copy, monitor)) return copy;
  if (/^(1|on|yes|true)$/i.test(variable("HF_HUB_OFFLINE") ?? "")) {
    const ours = localCopy(source), state = ours ? "damaged" : "not cached";
    if (ours && await hasPinnedHash(source, ours, monitor)) return ours;
    throw new LexnormError(`${ours ?? source.file} is ${state}, and HF_HUB_OFFLINE forbids downloading it.`);
  }
  return await fetchSource(source, {
    monitor,
    timeoutSeconds: Number(variable("HF_HUB_DOWNLOAD_TIMEOUT")) || undefined,
    headers: token ? { authorization: `Bearer ${token}` } : undefined,
  });
}

/** Verified copies of the model's files. */
export async function fetchModel(reference: HubReference, monitor: Monitor): Promise<ModelFiles> {
  const paths = new Map<string, string>();
  for (const name of Object.keys(reference.files)) paths.set(name, await fetchFile(reference, name, monitor));
  return (name) => paths.get(name) ?? "";
}
