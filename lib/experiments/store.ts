/** Finding runs, which needs no data and no TensorFlow, and storing them. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { checkFormat } from "../base/archive.ts";
import { InputError } from "../base/errors.ts";
import { MEGABYTE, readText, writeAtomically } from "../base/files.ts";
import { fingerprint } from "../base/hash.ts";
import { localResultsPath, resultsPath } from "../base/paths.ts";
import { type DatasetChoice, summariseDataset } from "../data/dataset.ts";
import { askedBackend, BACKEND_NAMES, type BackendName } from "../engine/backend.ts";
import { type Recipe, type RecipeOptions, resolveRecipe } from "../models/recipe.ts";
import { RECORD, type RunRecord } from "./record.ts";
import { faultyField } from "./record_schema.ts";

const MAX_RECORD_BYTES = 100 * MEGABYTE;
/** A longer list of edits is compressed. A model with no `<SELF>` changes a quarter of all tokens. */
const MAX_PLAIN_EDITS = 10_000;

/** One system, dataset, configuration and seed. */
export interface RunRequest extends RecipeOptions {
  /** What it trains and is scored on. */
  dataset: DatasetChoice;
  /** Train without the development split, and score on it. */
  dev?: boolean;
  /** When finding, any backend's run will do unless one is named. */
  backend?: string;
}

/** A stored run. */
export interface FoundRun extends RunRecord {
  /** Whether it is the reader's own, from `results/local`. */
  own: boolean;
}

/** Which records are searched. */
export interface FindOptions {
  /** Pass over the reader's own records. */
  publishedOnly?: boolean;
}

export function runConfig({ config }: Recipe, dev = false): RunRecord["config"] {
  return { ...config, split: dev ? "dev" : "test" };
}

export function runId(recipe: Recipe, dev: boolean | undefined, backend: BackendName | null): string {
  return fingerprint([runConfig(recipe, dev), recipe.checksums, recipe.versions, backend]);
}

const folderOf = (own: boolean): string => own ? localResultsPath() : resultsPath("runs");

function packEdits(key: string, value: unknown): unknown {
  const isLong = key === "edits" && Array.isArray(value) && value.length > MAX_PLAIN_EDITS;
  return isLong ? deflateSync(JSON.stringify(value)).toString("base64") : value;
}

function unpackEdits({ predictions }: Partial<RunRecord>): void {
  for (const stage of Object.values(predictions ?? {})) {
    const edits: unknown = stage.edits;
    if (typeof edits !== "string") continue;
    stage.edits = JSON.parse(
      inflateSync(Uint8Array.fromBase64(edits), { maxOutputLength: MAX_RECORD_BYTES }).toString(),
    );
  }
}

async function readRecord(path: string, own: boolean): Promise<FoundRun> {
  const text = await readText(path, MAX_RECORD_BYTES);
  let record: RunRecord | undefined;
  try {
    const parsed = JSON.parse(text);
    unpackEdits(parsed);
    record = parsed;
  } catch {
    // Refused below.
  }
  if (typeof record?.format === "number") checkFormat(path, RECORD, record.format);
  const field = faultyField(record);
  if (field) {
    throw new InputError(
      path,
      `this is not a whole run record, for its ${field} is missing or damaged; delete it`,
    );
  }
  return { ...record!, own };
}

/** The stored run of a recipe: the reader's own if there is one. */
export async function findRecipe(
  recipe: Recipe,
  { dev, backend }: Pick<RunRequest, "dev" | "backend">,
  { publishedOnly }: FindOptions = {},
): Promise<FoundRun | undefined> {
  const asked = backend === undefined ? undefined : askedBackend(backend);
  const ids = (!recipe.needsBackend ? [null] : asked ? [asked] : BACKEND_NAMES).map((name) =>
    runId(recipe, dev, name)
  );
  for (const own of publishedOnly ? [false] : [true, false]) {
    const path = ids.map((id) => join(folderOf(own), `${id}.json`)).find((path) => existsSync(path));
    if (path) return await readRecord(path, own);
  }
}

/**
 * The stored run that answers a request, or undefined if it has not been run. Where only a `paper` run with
 * `refit` off is stored, and the request leaves that setting out, it is found, with a warning.
 *
 * ```ts
 * const run = await findRun({ dataset: "twitter", system: "lookup" });
 * console.log(run?.scores.model.wnut.f1);
 * ```
 */
export async function findRun(request: RunRequest, options: FindOptions = {}): Promise<FoundRun | undefined> {
  const dataset = await summariseDataset(request.dataset), recipe = await resolveRecipe(dataset, request);
  const run = await findRecipe(recipe, request, options);
  if (run || recipe.config.settings.refit !== true || request.settings?.refit !== undefined) return run;
  // Release f1d2078 had no `refit`, and programs written against it ask for its `paper` runs in just this way.
  const settings = { ...request.settings, refit: false };
  const older = await findRecipe(await resolveRecipe(dataset, { ...request, settings }), request, options);
  if (older) {
    console.warn(
      `warning: run ${older.id} was not trained again on its held-out documents, as the paper preset now is. ` +
        "To ask for it without this warning, add settings: { refit: false }.",
    );
  }
  return older;
}

/** Every stored run: the published ones, then the reader's own. */
export async function listRuns({ publishedOnly }: FindOptions = {}): Promise<FoundRun[]> {
  const runs: FoundRun[] = [];
  for (const own of publishedOnly ? [false] : [false, true]) {
    const folder = folderOf(own),
      names = existsSync(folder) ? Array.from(Deno.readDirSync(folder), ({ name }) => name) : [];
    for (const name of names.filter((name) => name.endsWith(".json")).sort()) {
      runs.push(await readRecord(join(folder, name), own));
    }
  }
  return runs;
}

/** Writes a record, one field a line: among the reader's own or, with `publish`, into `results/runs`. */
export async function storeRun(record: RunRecord, publish = false): Promise<FoundRun> {
  const fields = Object.entries(record).filter(([key]) => key !== "own");
  const lines = fields.map(([key, value]) =>
    `  ${JSON.stringify(key)}: ${JSON.stringify(value, key === "predictions" ? packEdits : undefined)}`
  );
  const name = `${record.id}.json`, local = join(folderOf(true), name);
  await writeAtomically(join(folderOf(!publish), name), `{\n${lines.join(",\n")}\n}\n`);
  // Left there, the same run would go on being shown as the reader's own.
  if (publish) await Deno.remove(local).catch(() => {});
  return { ...record, own: !publish };
}
