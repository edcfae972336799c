/** What the files of features share. */
import type { Feature } from "../../learn/features.ts";
import type { Proposer } from "./propose.ts";

export const FEATURE_FAMILIES = ["counts", "similarity", "vocabulary", "context"] as const;
/** Features by family. The setting `without` switches a family off. */
export type Families<Compute> = Partial<Record<typeof FEATURE_FAMILIES[number], Feature<Compute>[]>>;

/** How many times in 255 the corpus gives the word with this id a capital inside a sentence; -1 if it lacks the word. */
export function capitals(id: number | undefined, { background }: Pick<Proposer, "background">): number {
  return id === undefined || id < 0 ? -1 : background.data.capitals[id]!;
}
