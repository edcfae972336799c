/**
 * The default model. Lists, a noisy channel and the user's file propose what each doubtful word may stand for, and
 * two sets of trees choose: the first by the word and its file, the second by its place. docs/default-model.md has more.
 */
import type { Document } from "../../data/document.ts";
import { softmaxOrNone } from "../../learn/boosting.ts";
import { calibrated, type Calibration } from "../../learn/calibration.ts";
import { type Forest, forestSum } from "../../learn/forest.ts";
import { isOtherLanguage } from "../../spelling/vocabulary/mod.ts";
import { type Edit, editsOf } from "../../systems/edit.ts";
import { Normaliser } from "../../systems/normaliser.ts";
import { hasUnit } from "../guards/grammar.ts";
import type { LineReading } from "../lines.ts";
import { fitted, labelsAfter, type Proposal, type Span } from "../text_edit.ts";
import { DEFAULT_STYLE, type Knowledge } from "./knowledge.ts";
import { placeFeatures } from "./place_features.ts";
import { cuesBeside, type Place, placesIn } from "./places.ts";
import type { Candidate } from "./candidate.ts";
import { Reader, type Readings } from "./readings.ts";
import { Row } from "./row.ts";
import { wordingOf } from "./wording.ts";

/** What is learned from labelled rows. */
export interface Weights {
  byWord: Forest;
  byPlace: Forest;
  calibration: Calibration;
}

/** The least confidence of an edit is 0.7 in ten words, and rises to 0.8 in 200: more text has more to spoil. */
function sureIn(words: number): number {
  return 0.7 + 0.1 * Math.min(Math.max(Math.log(words / 10) / Math.log(20), 0), 1);
}

/** The least confidence of a guess. */
const GUESS = 0.03;
/** The most confidence that a lesser sense has, with no cue beside it. */
const MINOR = 0.4;
/** A reading that the first trees score below this counts as a lesser one too. */
const DOUBTFUL = -2;

/** `crosscut` and `cross-cut` are one answer. So are `hour` and `hours`, which the guards fit to their number. */
function answerOf({ text }: Candidate): string {
  return hasUnit(text) ? text.replace("feet", "foot").replace(/e?s$|e$/, "") : text.replace(/[ -]/g, "");
}

export class DefaultModel extends Normaliser {
  readonly tokenStyle = DEFAULT_STYLE;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly weights: Weights,
    private readonly reader: Reader = new Reader(knowledge, weights.byWord),
    private readonly least?: number,
  ) {
    super({ case: "lower", placeholders: true });
  }

  /** The model as it is after reading these texts, and no others. */
  learn(texts: readonly string[]): Promise<DefaultModel> {
    const { knowledge, weights, least } = this;
    return Promise.resolve(
      new DefaultModel(knowledge, weights, new Reader(knowledge, weights.byWord, texts), least),
    );
  }

  /** The same model, proposing also the edits that it would hold back as too unsure. */
  guessing(least: number = GUESS): DefaultModel {
    return new DefaultModel(this.knowledge, this.weights, this.reader, least);
  }

  /** The edits of one line, and its unknown words. */
  read(line: string): LineReading {
    const row = new Row(line, this.reader.words), all = this.reader.readingsIn(row), edits: Proposal[] = [];
    for (const place of placesIn(row, all)) {
      const sure = sureIn((this.reader.lesson ?? row).manner.length);
      const edit = this.#choice(row, place, all, this.least ?? sure), previous = edits.at(-1);
      if (!edit) continue;
      if (!previous || previous.end <= edit.start) edits.push(edit);
      // Words that are surely one are not mended apart.
      else if (previous.confidence < Math.min(edit.confidence, sure)) edits[edits.length - 1] = edit;
    }
    const isForeign = edits.length > 0 && row.manner.unknown > row.manner.common / 2 &&
      isOtherLanguage(row.words.map(({ text }) => text), this.knowledge.vocabulary);
    return { edits: isForeign ? [] : edits, unknown: row.unknown() };
  }

  propose(documents: readonly Document[]): Promise<Edit[][]> {
    return Promise.resolve(documents.map(({ tokens }) => {
      let end = -1;
      const spans = tokens.map((token): Span => ({ start: end + 1, end: end += token.length + 1 }));
      const line = tokens.join(" "), edits = this.read(line).edits.map((edit) => fitted(line, edit));
      let next = 0;
      const verdicts = labelsAfter(line, spans, edits).map((label, i) => {
        while (edits[next] && edits[next]!.end <= spans[i]!.start) next++;
        return edits[next] && { ...edits[next]!, label };
      });
      return editsOf(tokens, verdicts, "lower");
    }));
  }

  #choice(row: Row, place: Place, all: Readings, least: number): Proposal | undefined {
    const { byPlace, calibration } = this.weights,
      { first, last, readings } = place;
    const limits = readings.map(({ candidate, isMinor, score }) => {
      const isLesser = isMinor || score < DOUBTFUL ||
        cuesBeside(row, row.wordAt(first).kept, first, last) > 0;
      return isLesser && cuesBeside(row, candidate.sense, first, last) === 0 ? MINOR : 1;
    });
    if (!limits.some((limit) => limit >= least)) return undefined;

    const scores = new Float64Array(readings.length);
    let best = 0;
    placeFeatures(row, place, all, ({ values }, r) => {
      scores[r] = readings[r]!.score + forestSum(byPlace, values);
      if (scores[r] > scores[best]!) best = r;
    });
    const { candidate } = readings[best]!, chances = softmaxOrNone(scores);
    let chance = 0;
    for (let r = 0; r < readings.length; r++) {
      if (r === best || chances[r]! > GUESS && answerOf(readings[r]!.candidate) === answerOf(candidate)) {
        chance += chances[r]!;
      }
    }
    const confidence = Math.min(calibrated(chance, calibration), limits[best]!);
    if (confidence < least) return undefined;
    const { start, end, to, source } = wordingOf(row, place, candidate, this.knowledge);
    return { start, end, to, confidence, source };
  }
}
