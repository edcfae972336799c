/**
 * The ranker on one page: propose a few candidates for each token, describe each by numbers that never say which word
 * it is, and let boosted trees pick one. So it can give a label that it never saw. system.ts trains it.
 *
 * Shapes: a token has K candidates, a candidate has F features, and there are T trees.
 */
import type { Convention } from "../../data/convention.ts";
import type { Document } from "../../data/document.ts";
import { softmaxOrNone } from "../../learn/boosting.ts";
import { calibrated } from "../../learn/calibration.ts";
import type { Edit } from "../edit.ts";
import { TrainedNormaliser } from "../normaliser.ts";
import { Background } from "./background.ts";
import { bestChange, reconsidered, scoresOf } from "./chooser.ts";
import type { Page } from "./context.ts";
import { explained, type ExplainOptions, type RankedCandidate } from "./explain.ts";
import { RowBuffer } from "./rows.ts";
import { type Parts, partsOf, type RankerState } from "./state.ts";

export type { RankedCandidate, RankerState };

/** Proposes candidates for every token, and lets boosted trees pick among them. */
export class Ranker extends TrainedNormaliser<RankerState> {
  readonly #parts: Parts;
  readonly #rows: RowBuffer;

  /** Refuses a saved model that needs a feature or a source that this code lacks, or computes differently. */
  constructor(private readonly stored: RankerState, convention: Convention, background?: Background) {
    super(convention);
    this.#parts = partsOf(stored, convention, background ?? new Background(stored.background));
    this.#rows = new RowBuffer(this.#parts.reader.features.length);
  }

  /** The edits of one document. A lower `threshold` than the model's own lets doubtful ones through. */
  edits(tokens: readonly string[], threshold: number = this.stored.threshold): Edit[] {
    return this.#editsOf(this.#parts.reader.page(tokens), threshold);
  }

  #editsOf(page: Page, threshold: number): Edit[] {
    const { reader, caser } = this.#parts, { forest, network, calibration } = this.stored.words;
    const rows = this.#rows, edits: Edit[] = [];
    for (let start = 0; start < page.tokens.length; start++) {
      // 1. Propose: the token itself, its labels in training, similar words, splits, merges, patterns (propose.ts).
      // 2. Describe: candidate k becomes the row x[k] of counts, distances and fit to its context (columns.ts).
      rows.count = 0;
      const choices = reader.choices(page, start, rows); // [K], and the rows [K, F]
      if (choices.length === 1) continue;

      // 3. Score: s[k] = prior(x[k]) + tree₁(x[k]) + … + tree_T(x[k]). The prior alone is a lookup table.
      //    Where the trees are in doubt, a small network scores the rows too, and the two are averaged.
      const scores = reconsidered(scoresOf(forest, rows, 0, choices.length), network, rows, 0); // [K]
      // 4. Compare: p[k] = exp s[k] / (1 + Σ exp s[j]). The 1 stands for "none of these is right".
      const chances = softmaxOrNone(scores); // [K]
      const best = bestChange(chances), { option, end } = choices[best]!;
      // 5. Calibrate, by Platt's method: confidence = sigmoid(a · logit(p[best]) + b).
      const confidence = calibrated(chances[best]!, calibration);
      if (confidence < threshold) continue;

      // 6. Settle overlaps. A token is ranked as if no merge took it, so only a surer merge displaces one.
      const last = edits.at(-1);
      if (last && last.end > start) {
        if (end - start === 1 || confidence <= last.confidence) continue;
        edits.pop();
      }
      edits.push({ start, end, replacement: option.text, confidence, source: "ranker" });
    }
    // 7. So far all is in lower case. Where labels are cased, other trees choose the capitals in the same way.
    return caser ? caser.withCapitals(page, edits, this.stored.cases!.chooser) : edits;
  }

  /** For each document, its edits in order. */
  propose(documents: readonly Document[]): Promise<Edit[][]> {
    const pages = this.#parts.reader.pages(documents);
    return Promise.resolve(Array.from(pages, (page) => this.#editsOf(page, this.stored.threshold)));
  }

  /** For each token, its candidates, best first. With `{ reasons: true }`, what each feature did for each of them. */
  explain(tokens: readonly string[], options: ExplainOptions = {}): RankedCandidate[][] {
    return explained(tokens, this.#parts.reader, this.stored.words, options);
  }

  /** Whether training gave this label to this token, or to these tokens a space apart. Case is ignored. */
  hasSeen(text: string, label: string): boolean {
    return this.stored.memory.labels.get(text.toLowerCase())?.has(label.toLowerCase()) ?? false;
  }

  /** All that a saved model holds. */
  state(): Promise<RankerState> {
    return Promise.resolve(this.stored);
  }
}
