import { current, type Feature } from "../../learn/features.ts";
import { CASE_FEATURES, type OfForm } from "./case_features.ts";
import { featuresWithout } from "./columns.ts";
import { type Route, routesWithout } from "./sources.ts";

/** The code that one ranker uses: its ways to find candidates, and its features in the order of its columns. */
export interface Design {
  routes: readonly Route[];
  /** Whether hopeless candidates are dropped unscored. A model of the first release scores them all. */
  shortlists: boolean;
  features: readonly Feature[];
  caseFeatures: readonly Feature<OfForm>[];
}

/** The design of a new model, less the sources and families that are switched off. */
export function designWithout(without: readonly string[]): Design {
  return {
    routes: routesWithout(without),
    shortlists: true,
    features: featuresWithout(without),
    caseFeatures: current(CASE_FEATURES),
  };
}
