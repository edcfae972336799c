import { current, type Versioned } from "../../learn/features.ts";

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
/** One of {@link CANDIDATE_SOURCES}. */
export type CandidateSource = typeof CANDIDATE_SOURCES[number];

/** One way to find a candidate. */
export interface Route<Name extends string = string> extends Versioned {
  readonly name: Name;
  /** The source that it counts towards. */
  readonly source: CandidateSource;
  /** What its candidates are, in plain words. */
  readonly about: string;
}

function route<Name extends string>(
  name: Name,
  source: CandidateSource,
  about: string,
  version = 1,
): Route<Name> {
  return { name, version, source, about };
}

/** A saved model uses only the routes that it was trained with, so a new route leaves its answers as they were. */
export const ROUTES = [
  route("token", "token", "the token left as it is"),
  route("training", "training", "a label that training gives the token"),
  route("firstLexicon", "lexicon", "a correction from the first lexicon"),
  route("otherLexicon", "lexicon", "a correction from another lexicon"),
  route("edits", "edits", "a word within two edits"),
  route("letters", "edits", "the same letters with other accents or punctuation"),
  route("sound", "sound", "a word that sounds the same"),
  route("consonants", "sound", "a word with the same consonants"),
  route("repeats", "repeats", "the same letters, repeated more or less often"),
  route("split", "splits", "the token cut into words"),
  route("splitCorrected", "splits", "the token cut into words, each corrected"),
  route("splitUnmarked", "splits", "the token cut into corrected words, without its punctuation"),
  route("partsCorrected", "splits", "the token with each part corrected in place"),
  route("merge", "merges", "several tokens joined"),
  route("completion", "completions", "a word that the token may abbreviate"),
  route("rewrite", "patterns", "the result of a learned rule, such as -in to -ing"),
  route("template", "patterns", "the result of a learned pattern for whole tokens"),
  route("slang", "lexicon", "a long form from the list of slang"),
] as const;
export type RouteName = typeof ROUTES[number]["name"];

/** A candidate keeps its routes as one number, in which each route has a bit. No bit is ever stored. */
export const BITS = Object.fromEntries(ROUTES.map(({ name }, i) => [name, 1 << i])) as Record<
  RouteName,
  number
>;

/** The routes of a new model, less those of the sources that are switched off. */
export function routesWithout(without: readonly string[]): Route[] {
  return current<Route>(ROUTES).filter(({ source }) => !without.includes(source));
}

export function sourcesOf(routeBits: number): CandidateSource[] {
  return [...new Set(ROUTES.filter(({ name }) => routeBits & BITS[name]).map(({ source }) => source))];
}
