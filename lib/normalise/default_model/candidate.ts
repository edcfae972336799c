/** One thing that a written form may stand for. */
import type { Sense } from "./fields.ts";
import type { Word } from "./words.ts";

/** Where a candidate comes from. */
export const ROUTES = [
  "listed",
  "listed plural",
  "listed possessive",
  "slip",
  "completion",
  "split",
  "split and listed",
  "merge",
  "measurement",
  "run-on",
] as const;
export type Route = typeof ROUTES[number];

export interface Candidate {
  text: string;
  words: Word[];
  route: Route;
  /** The sense in the lists that it rests on. */
  sense?: Sense;
  /** What is written, cut where it is split or where it was typed apart. */
  parts?: Word[];
  /** Minus the logarithm of the chance of writing it so, by the noisy channel. */
  cost: number;
  /** The logarithm of its words' share of text: the file's, the reports' and general English together. */
  logShare: number;
}

/** The logarithm of the chance that someone meant the candidate and wrote it so. */
export const scoreOf = ({ logShare, cost }: Candidate): number => logShare - cost;
