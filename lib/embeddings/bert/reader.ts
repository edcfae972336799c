/** BERT as a contextual embedding reads it: loaded only when it is needed, with a dataset's vectors kept on disk. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readArchive, writeArchive } from "../../base/archive.ts";
import { diskError } from "../../base/disk.ts";
import { InputError, LexnormError, quote } from "../../base/errors.ts";
import { fingerprint } from "../../base/hash.ts";
import { type Monitor, tick } from "../../base/monitor.ts";
import type { Layers, Reader } from "../contextual.ts";
import type { Words } from "../embedding.ts";
import type { BertEncoder, Pooling } from "./encoder.ts";
import type { BertData } from "./files.ts";
import { BERT_BASE, fetchModel, type HubReference } from "./hub.ts";

const VECTORS = { name: "document vectors", format: 1 };

export interface BertState {
  /** The published model is named; any other is carried whole. */
  model: HubReference | BertData;
  width: number;
  pooling: Pooling;
}

/** A folder with a file for each document, and the fingerprints of those that may be kept in it. */
export interface VectorStore {
  folder: string;
  documents: ReadonlySet<string>;
}

export async function loadBert(model: HubReference | BertData, monitor: Monitor): Promise<BertData> {
  if ("weights" in model) return model;
  // A saved model may come from anyone, and must not choose what is downloaded.
  if (fingerprint(model) !== fingerprint(BERT_BASE)) {
    throw new LexnormError(
      `This model needs ${quote(model.repository)} in a version that this lexnorm doesn't know.`,
    );
  }
  const { readBert } = await import("./files.ts");
  return await readBert(await fetchModel(model, monitor), monitor);
}

export class BertReader implements Reader<BertState> {
  readonly depth = 1;
  readonly width: number;
  #encoder?: BertEncoder;

  constructor(
    private readonly parts: BertState,
    readonly artefacts: Reader<BertState>["artefacts"] = undefined,
    private readonly store?: VectorStore,
  ) {
    this.width = parts.width;
  }

  async read(documents: readonly Words[], monitor: Monitor): Promise<Layers[]> {
    const read: Layers[] = [], unread: number[] = [];
    for (const [d, words] of documents.entries()) {
      const rows = words.length > 0 ? await this.#stored(words) : new Float32Array();
      if (!rows) unread.push(d);
      read.push(rows ? [rows] : []);
      await tick(monitor, {
        task: "Finding BERT's vectors",
        done: d + 1,
        total: documents.length,
        unit: "documents",
      });
    }
    if (unread.length === 0) return read;
    const { BertEncoder } = await import("./encoder.ts");
    this.#encoder ??= new BertEncoder(await loadBert(this.parts.model, monitor), this.parts.pooling);
    await this.#encoder.read(unread.map((d) => documents[d]!), monitor, async (i, rows) => {
      const path = this.#path(documents[unread[i]!]!);
      if (path) {
        await writeArchive(path, VECTORS, rows).catch((error) => Promise.reject(diskError(path, error)));
      }
      read[unread[i]!] = [rows];
    });
    return read;
  }

  state(): BertState {
    return this.parts;
  }

  dispose(): void {
    this.#encoder?.dispose();
  }

  #path(words: Words): string | undefined {
    const name = this.store && fingerprint(words);
    return name && this.store.documents.has(name) ? join(this.store.folder, name) : undefined;
  }

  /** A damaged file is passed over, and written again. */
  async #stored(words: Words): Promise<Float32Array | undefined> {
    const path = this.#path(words);
    try {
      return path && existsSync(path) ? await readArchive<Float32Array>(path, VECTORS) : undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
}
