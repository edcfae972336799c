/** Where a candidate can come from. */
export const CANDIDATE_SOURCES = [
  "token",
  "training",
  "lexicon",
  "edits",
  "sound",
  "repeats",
  "splits",
  "merges",
  "completions",
  "patterns",
] as const;
export type CandidateSource = typeof CANDIDATE_SOURCES[number];

/** Each way to find a candidate, with the source that it counts towards. */
export const ROUTES = {
  token: "token",
  training: "training",
  firstLexicon: "lexicon",
  otherLexicon: "lexicon",
  edits: "edits",
  letters: "edits",
  sound: "sound",
  consonants: "sound",
  repeats: "repeats",
  split: "splits",
  splitCorrected: "splits",
  splitUnmarked: "splits",
  partsCorrected: "splits",
  merge: "merges",
  completion: "completions",
  rewrite: "patterns",
  template: "patterns",
} as const satisfies Record<string, CandidateSource>;
export type Route = keyof typeof ROUTES;

/** Each route's bit in {@link Candidate.routes}. */
export const BITS = Object.fromEntries(Object.keys(ROUTES).map((route, i) => [route, 1 << i])) as Record<
  Route,
  number
>;

export function sourcesOf(routes: number): CandidateSource[] {
  const taken = (Object.keys(ROUTES) as Route[]).filter((route) => routes & BITS[route]);
  return [...new Set(taken.map((route) => ROUTES[route]))];
}
