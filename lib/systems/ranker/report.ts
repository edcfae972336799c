/** A ranker measured on labelled documents: what its candidates reach, how far to trust it, and where it fails. */
import { range } from "../../base/collections.ts";
import { isChange } from "../../data/convention.ts";
import type { LabelledDocument } from "../../data/document.ts";
import { score } from "../../evaluation/metrics.ts";
import { reliability, type ReliabilityBin } from "../../learn/calibration.ts";
import { labelsOf } from "../edit.ts";
import { spansOf } from "./memory.ts";
import { CANDIDATE_SOURCES, type CandidateSource } from "./sources.ts";
import type { Ranker } from "./ranker.ts";

const OUTCOMES = ["right", "no candidate", "left alone", "wrong candidate", "needless"] as const;
/** What became of a change, or `needless` for an edit where none was due. */
export type RankerOutcome = "right" | "no candidate" | "left alone" | "wrong candidate" | "needless";

/** What {@link rankerReport} measures. */
export interface RankerReport {
  /** The changes in the labels. A merge counts once, and a change of case alone does not count. */
  changes: number;
  /** How many of them are among the candidates. */
  reached: number;
  /** How many each source reaches, and how many no other source does. */
  sources: { source: CandidateSource; reached: number; only: number }[];
  /** `seen` counts the pairs of token and label that training has, and `unseen` the others. */
  outcomes: { outcome: RankerOutcome; seen: number; unseen: number }[];
  /** Of every edit with a confidence of 0.05 or more. */
  reliability: ReliabilityBin[];
  /** The paper's metric when edits under each confidence are held back. */
  thresholds: { threshold: number; precision: number; recall: number; f1: number }[];
}

const LOWEST = 0.05;
const rounded = (value: number): number => Number(value.toFixed(4));

/** Measures a ranker on documents that it was not trained on. A stored run has this as its `ranker` artefact. */
export function rankerReport(ranker: Ranker, documents: readonly LabelledDocument[]): RankerReport {
  const doubtful = documents.map(({ tokens }) => ranker.edits(tokens, LOWEST));
  const judged = documents.flatMap(({ labels }, d) =>
    doubtful[d]!.map(({ start, end, replacement, confidence }) => ({
      confidence,
      correct: labels.slice(start, end).every((label, i) =>
        !isChange(label, i === 0 ? replacement : "", ranker.convention.case)
      ),
    }))
  );
  const thresholds = [...range(19).map((i) => rounded(LOWEST * (i + 1))), 0.98, 0.99].map((threshold) => {
    const predicted = documents.map(({ tokens }, d) => ({
      tokens,
      labels: labelsOf(tokens, doubtful[d]!.filter(({ confidence }) => confidence >= threshold)),
    }));
    const { precision, recall, f1 } = score(documents, predicted, ranker.convention).paper;
    return { threshold, precision: rounded(precision), recall: rounded(recall), f1: rounded(f1) };
  });
  return {
    ...traceChanges(ranker, documents),
    reliability: reliability(judged).map(({ confidence, accuracy, count }) => ({
      confidence: rounded(confidence),
      accuracy: rounded(accuracy),
      count,
    })),
    thresholds,
  };
}

function traceChanges(
  ranker: Ranker,
  documents: readonly LabelledDocument[],
): Omit<RankerReport, "reliability" | "thresholds"> {
  const sources = CANDIDATE_SOURCES.slice(1).map((source) => ({ source, reached: 0, only: 0 }));
  const outcomes = OUTCOMES.map((outcome) => ({ outcome, seen: 0, unseen: 0 }));
  let changes = 0, reached = 0;
  for (const document of documents) {
    const { tokens } = document, candidates = ranker.explain(tokens);
    const predicted = labelsOf(tokens, ranker.edits(tokens)).map((label) => label.toLowerCase());
    for (const { start, end, label: written } of spansOf(document)) {
      const text = tokens.slice(start, end).join(" ").toLowerCase(), label = written.toLowerCase();
      const given = predicted.slice(start, end).join(" ").trim();
      const note = (outcome: RankerOutcome): void => {
        outcomes[OUTCOMES.indexOf(outcome)]![ranker.hasSeen(text, label) ? "seen" : "unseen"]++;
      };
      if (label === text) {
        if (given !== text) note("needless");
        continue;
      }
      const found = candidates[start]!.find((each) => each.end === end && each.candidate === label);
      changes++;
      if (found) reached++;
      for (const tally of sources.filter(({ source }) => found?.sources.includes(source))) {
        tally.reached++;
        if (found!.sources.length === 1) tally.only++;
      }
      note(
        given === label
          ? "right"
          : !found
          ? "no candidate"
          : given === text
          ? "left alone"
          : "wrong candidate",
      );
    }
  }
  return { changes, reached, sources, outcomes };
}
