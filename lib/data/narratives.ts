import { existsSync } from "node:fs";
import { writeAtomically } from "../base/files.ts";
import { sha256 } from "../base/hash.ts";
import { withLock } from "../base/lock.ts";
import { type Monitor, tick } from "../base/monitor.ts";
import { cachePath } from "../base/paths.ts";
import { lettersAndDigits } from "../text/token_kinds.ts";
import type { Document } from "./document.ts";
import { fetchSource } from "./download.ts";
import { readLabelled } from "./formats/mod.ts";
import { sourceOf } from "./sources.ts";
import { readWithProgress } from "../files/progress.ts";

export const NARRATIVES_FILE = "unlabelled_msha/msha.xlsx";

/** Of the narratives as they are cached, one a line. Stored runs rest on exactly this text. */
export const NARRATIVES_SHA256 = "6fe8d68afd75e7719b40495f7f48c4e552ca2f17cdf2f29adae2d96968cbcf53";

const TEXTS_A_TICK = 2000;

/** Tells whether a text is none of `documents`, comparing letters and digits only since those are tokenised. */
function isNoneOf(documents: readonly Document[]): (text: string) => boolean {
  const excluded = new Set(documents.map(({ tokens }) => lettersAndDigits(tokens.join(""))));
  return (text) => !excluded.has(lettersAndDigits(text));
}

/** Drops the texts that are among `documents`. */
export function withoutDocuments(texts: readonly string[], documents: readonly Document[]): string[] {
  return texts.filter(isNoneOf(documents));
}

/** {@link withoutDocuments} for a corpus, which may be large enough to need progress and Stop. */
export async function corpusWithout(
  texts: readonly string[],
  documents: readonly Document[],
  monitor: Monitor,
): Promise<string[]> {
  const isKept = isNoneOf(documents), kept: string[] = [], total = texts.length;
  for (let done = 0; done < total;) {
    const some = texts.slice(done, done += TEXTS_A_TICK);
    kept.push(...some.filter(isKept));
    await tick(monitor, {
      task: "Reading the corpus",
      done: Math.min(done, total),
      total,
      unit: "documents",
    });
  }
  return kept;
}

/** The public accident narratives of the US mine safety agency, less those in the US Accidents test set. */
export async function accidentNarratives(monitor: Monitor = {}): Promise<string[]> {
  const path = cachePath("data", "unlabelled_msha", "narratives-without-test.txt");
  async function cached(): Promise<string[] | undefined> {
    const text = await Deno.readTextFile(path).catch(() => "");
    return sha256(text) === NARRATIVES_SHA256 ? text.split("\n") : undefined;
  }
  async function rebuilt(): Promise<string[]> {
    if (existsSync(path)) await monitor.notice?.(`${path} is damaged; reading the narratives again.`);
    const narratives = await readNarratives(monitor);
    await writeAtomically(path, narratives.join("\n"));
    return narratives;
  }
  return await cached() ?? await withLock(`${path}.lock`, async () => await cached() ?? rebuilt(), monitor);
}

async function readNarratives(monitor: Monitor): Promise<string[]> {
  const path = await fetchSource(sourceOf(NARRATIVES_FILE), { monitor }), all: string[] = [];
  for await (
    const { texts } of readWithProgress(path, { column: "NARRATIVE", task: "Reading narratives", monitor })
  ) {
    all.push(...texts.map(({ text }) => text.replace(/\s+/g, " ").trim()));
  }
  const test = await readLabelled(await fetchSource(sourceOf("us_accidents/test.txt"), { monitor }));
  return withoutDocuments(all.filter(Boolean), test);
}
