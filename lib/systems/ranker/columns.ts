/** Every feature of a candidate in one list, and where each goes in the rows of one model. */
import { current, type Feature, feature } from "../../learn/features.ts";
import { CANDIDATE_FEATURES, type OfCandidate } from "./candidate_features.ts";
import { type OfPlace, type Place, PLACE_FEATURES } from "./context.ts";
import type { Option } from "./entries.ts";
import type { Families } from "./features.ts";
import { FIT_FEATURES, type OfFit } from "./fit.ts";
import { type OfToken, TOKEN_FEATURES } from "./token_features.ts";

type OfPrior = (option: Option, place: Place) => number;

/** The score that the trees start from. By itself it acts as the lookup table, so little data does no harm. */
const PRIORS: Feature<OfPrior>[] = [
  feature("prior", "what a lookup table of the training labels says", ({ text }, { entry, start, end }) => {
    const given = entry.labels?.get(text) ?? 0;
    const share = (given + (text === entry.text ? 0.2 : 0.01)) / (entry.seen + 0.2);
    return Math.log(share) + (end - start > 1 && given > 0 ? 4 : 3);
  }),
];

function listed(without: readonly string[]): Feature[] {
  const tables: Families<unknown>[] = [TOKEN_FEATURES, CANDIDATE_FEATURES, PLACE_FEATURES, FIT_FEATURES];
  const families = tables.flatMap((table) => Object.entries(table));
  return [...PRIORS, ...families.flatMap(([family, features]) => without.includes(family) ? [] : features)];
}

/** All that this code can compute, retired features too. */
export const FEATURES: readonly Feature[] = listed([]);

/** The features of a new model, less the families that are switched off. The prior comes first. */
export function featuresWithout(without: readonly string[]): Feature[] {
  return current(listed(without));
}

type Placed<Compute> = { column: number; compute: Compute }[];

/** A model's features, grouped by what they are computed from. */
export interface Columns {
  prior: Placed<OfPrior>;
  ofToken: Placed<OfToken>;
  ofCandidate: Placed<OfCandidate>;
  ofPlace: Placed<OfPlace>;
  ofFit: Placed<OfFit>;
}

export function columnsOf(features: readonly Feature[]): Columns {
  const place = <Compute>(group: Feature<Compute>[]): Placed<Compute> =>
    group.map((each) => ({ column: features.indexOf(each), compute: each.compute }))
      .filter(({ column }) => column >= 0);
  return {
    prior: place(PRIORS),
    ofToken: place(Object.values(TOKEN_FEATURES).flat()),
    ofCandidate: place(Object.values(CANDIDATE_FEATURES).flat()),
    ofPlace: place(Object.values(PLACE_FEATURES).flat()),
    ofFit: place(Object.values(FIT_FEATURES).flat()),
  };
}
