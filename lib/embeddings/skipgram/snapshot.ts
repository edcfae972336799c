/** Skip-gram's checkpoint. The table may be gigabytes, so it goes between memory and the file with no copy. */
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { MEGABYTE, produceAtomically } from "../../base/files.ts";
import type { Monitor } from "../../base/monitor.ts";

const PIECE_BYTES = 64 * MEGABYTE;
/** Each this many bytes of the table lengthen the time between checkpoints by its usual length. */
const BYTES_AN_INTERVAL = 200 * MEGABYTE;

/** The next round to train on. The random state is here too, since every draw derives from the seed and the place. */
export interface Place {
  epoch: number;
  start: number;
}

/** The file is the epoch, the start and a CRC-32 of all else, each in four bytes, and then the table. */
export class Snapshot {
  readonly #path?: string;
  readonly #pieces: Uint8Array[] = [];
  readonly #interval: number;
  #savedAt = performance.now();

  /** With no folder, nothing is kept. */
  constructor(folder: string | undefined, private readonly table: Uint8Array) {
    this.#path = folder && join(folder, "skipgram.checkpoint");
    const seconds = Number(Deno.env.get("LEXNORM_CHECKPOINT_SECONDS") || 30);
    this.#interval = 1000 * seconds * (1 + table.length / BYTES_AN_INTERVAL);
    for (let at = 0; at < table.length; at += PIECE_BYTES) {
      this.#pieces.push(table.subarray(at, at + PIECE_BYTES));
    }
  }

  get isDue(): boolean {
    return performance.now() - this.#savedAt >= this.#interval;
  }

  async save(place: Place): Promise<void> {
    if (this.#path) {
      await produceAtomically(
        this.#path,
        (partial) => writeFile(partial, [this.#header(place), ...this.#pieces]),
      );
    }
    this.#savedAt = performance.now();
  }

  /** Fills the table from the file, if there is one. A damaged one is passed over: the result will be the same. */
  async resume(monitor: Monitor): Promise<Place | undefined> {
    if (!this.#path || !existsSync(this.#path)) return undefined;
    const header = Buffer.alloc(12), file = await open(this.#path);
    try {
      for (const piece of [header, ...this.#pieces]) await file.read(piece, 0, piece.length, null);
    } finally {
      await file.close();
    }
    const place = { epoch: header.readUInt32LE(0), start: header.readUInt32LE(4) };
    if (header.equals(this.#header(place))) {
      await monitor.notice?.(`Going on from the checkpoint in epoch ${place.epoch + 1}.`);
      return place;
    }
    this.table.fill(0);
    await monitor.notice?.(`Starting afresh: ${this.#path} is damaged or cut short.`);
  }

  #header({ epoch, start }: Place): Buffer {
    const header = Buffer.alloc(12);
    header.writeUInt32LE(epoch, 0);
    header.writeUInt32LE(start, 4);
    header.writeUInt32LE(this.#pieces.reduce((sum, piece) => crc32(piece, sum), crc32(header)), 8);
    return header;
  }
}
