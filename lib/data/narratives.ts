import { existsSync } from "node:fs";
import { writeAtomically } from "../base/files.ts";
import type { Monitor } from "../base/monitor.ts";
import { cachePath } from "../base/paths.ts";
import { lettersAndDigits } from "../text/token_kinds.ts";
import type { Document } from "./document.ts";
import { fetchSource } from "./download.ts";
import { readLabelled } from "./formats/mod.ts";
import { sourceOf } from "./sources.ts";
import { readWithProgress } from "../files/progress.ts";

export const NARRATIVES_FILE = "unlabelled_msha/msha.xlsx";

/** Drops the texts that are among `documents`, comparing letters and digits only since those are tokenised. */
export function withoutDocuments(texts: readonly string[], documents: readonly Document[]): string[] {
  const excluded = new Set(documents.map(({ tokens }) => lettersAndDigits(tokens.join(""))));
  return texts.filter((text) => !excluded.has(lettersAndDigits(text)));
}

/** The public accident narratives of the US mine safety agency, less those in the US Accidents test set. */
export async function accidentNarratives(monitor: Monitor = {}): Promise<string[]> {
  const cached = cachePath("data", "unlabelled_msha", "narratives-without-test.txt");
  if (existsSync(cached)) return (await Deno.readTextFile(cached)).split("\n");

  const path = await fetchSource(sourceOf(NARRATIVES_FILE), { monitor }), all: string[] = [];
  for await (
    const { texts } of readWithProgress(path, { column: "NARRATIVE", task: "Reading narratives", monitor })
  ) {
    all.push(...texts.map(({ text }) => text.replace(/\s+/g, " ").trim()));
  }
  const test = await readLabelled(await fetchSource(sourceOf("us_accidents/test.txt"), { monitor }));
  const narratives = withoutDocuments(all.filter(Boolean), test);
  await writeAtomically(cached, narratives.join("\n"));
  return narratives;
}
