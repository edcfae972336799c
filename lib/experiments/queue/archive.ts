/** Run records in one file, to bring them back from another machine: a gzipped tar of `<id>.json`. */
import { gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import { checkFormat } from "../../base/archive.ts";
import { InputError, messageOf, quote } from "../../base/errors.ts";
import { MEGABYTE, readBytes, writeAtomically } from "../../base/files.ts";
import { PRESETS } from "../../base/settings.ts";
import { BACKEND_NAMES } from "../../engine/backend.ts";
import { RECORD, type RunRecord, STAGES } from "../record.ts";

const MAX_ARCHIVE_BYTES = 16 * MEGABYTE;
const MAX_UNPACKED_BYTES = 200 * MEGABYTE;
/** With its edits written out. A record of a model with no `<SELF>` has about a tenth of this. */
const MAX_RECORD_BYTES = 2 * MEGABYTE;

const number = z.number(), text = z.string();
const f1 = z.object({ precision: number, recall: number, f1: number });
const interval = z.object({ low: number, high: number });
const byStage = (part: z.ZodType): z.ZodType =>
  z.strictObject(
    Object.fromEntries(STAGES.map((name) => [name, name.includes("flagger") ? part.optional() : part])),
  );

const WHOLE_RECORD = z.object({
  format: z.literal(RECORD.format),
  id: text,
  config: z.object({
    dataset: text,
    system: text,
    embedding: text.regex(/^[\w+-]+$/).optional(),
    preset: z.enum(PRESETS),
    seed: z.int(),
    split: z.enum(["test", "dev"]),
    settings: z.record(text, z.union([number, text, z.boolean()])),
  }),
  versions: z.record(text, number),
  checksums: z.record(text, text),
  scores: byStage(z.object({ wnut: f1, paper: f1, err: number })),
  intervals: byStage(z.object({ wnut: interval, paper: interval, err: interval })),
  predictions: byStage(z.object({ labels: z.array(text), edits: z.array(z.int().min(-1)) })),
  curve: z.array(z.object({ epoch: number, loss: number })),
  artefacts: z.looseObject({ errors: z.object({}) }),
  seconds: number,
  cpuSeconds: number,
  backend: z.enum(BACKEND_NAMES).nullable(),
  device: text.min(1),
  commit: text.nullable(),
});

/** Writes the archive whole or not at all. */
export async function writeRecords(path: string, records: readonly RunRecord[]): Promise<void> {
  const { create, WriteEntry } = await import("tar");
  const members = records.map((record) =>
    new WriteEntry({ path: `${record.id}.json`, mode: 0o644 }, JSON.stringify({ ...record, own: undefined }))
  );
  // The folder's own entry keeps an archive with no records from being unreadable.
  const folder = new WriteEntry({ path: "./", type: "Directory", mode: 0o755 });
  const bytes = gzipSync(await new Response(create({}, [folder, ...members])).bytes());
  if (bytes.length >= MAX_ARCHIVE_BYTES) {
    throw new InputError(path, "this archive is full, at 16 MB; publish it, and go on with another --out");
  }
  await writeAtomically(path, bytes);
}

function parseRecord(path: string, name: string, json: string): RunRecord {
  let record: RunRecord | null;
  try {
    record = JSON.parse(json);
  } catch {
    throw new InputError(path, "this is not JSON", name);
  }
  if (typeof record?.format === "number") checkFormat(path, RECORD, record.format);
  const fault = WHOLE_RECORD.safeParse(record).error?.issues[0];
  if (fault) {
    throw new InputError(
      path,
      `this is not a whole run record (${fault.path.join(".")}: ${fault.message})`,
      name,
    );
  }
  if (name !== `${record!.id}.json`) {
    throw new InputError(path, "this is not the name of the record's id", name);
  }
  return record!;
}

/** The records of an archive, each whole and under its own id. Anything else in it is refused. Nothing is unpacked to disk. */
export async function readRecords(path: string): Promise<RunRecord[]> {
  const { entries } = await import("tar"), bytes = await readBytes(path, MAX_ARCHIVE_BYTES);
  const records = new Map<string, RunRecord>();
  try {
    const unpacked = gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES });
    for await (const entry of entries(unpacked, { strict: true })) {
      const name = entry.path.replace(/^\.\//, "");
      if (name === "" && entry.type === "Directory") continue;
      if (entry.type !== "File" || !/^[0-9a-f]{16}\.json$/.test(name)) {
        throw new InputError(
          path,
          `${quote(entry.path)} is not a run record, and an archive holds nothing else`,
        );
      }
      if (records.has(name)) throw new InputError(path, "this record is there twice", name);
      if (entry.size > MAX_RECORD_BYTES) {
        throw new InputError(path, "this is over a record's limit of 2 MB", name);
      }
      records.set(name, parseRecord(path, name, await entry.text()));
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(path, `this is not a whole archive of run records (${messageOf(error)})`);
  }
  return [...records.values()];
}
