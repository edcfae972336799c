import type { Convention } from "../../data/convention.ts";
import type { Document } from "../../data/document.ts";
import { calibrated } from "../../learn/calibration.ts";
import type { Edit } from "../edit.ts";
import { TrainedNormaliser } from "../normaliser.ts";
import { Background, type BackgroundData } from "./background.ts";
import { CASE_FEATURES, type CaseCounts, Caser } from "./casing.ts";
import { bestChange, chancesOf, type Chooser } from "./chooser.ts";
import type { Page } from "./context.ts";
import { Memory, type MemoryData } from "./memory.ts";
import { Proposer } from "./propose.ts";
import { type Choice, Reader } from "./reader.ts";
import { RowBuffer } from "./rows.ts";
import { type CandidateSource, sourcesOf } from "./sources.ts";

export interface RankerState {
  background: BackgroundData;
  memory: MemoryData;
  words: Chooser;
  /** Only for cased labels. */
  cases?: { counts: CaseCounts; chooser: Chooser };
  /** The sources of candidates and the families of features that are switched off. */
  without: readonly string[];
  threshold: number;
}

/** A candidate for the tokens from `start` up to `end`, in lower case. */
export interface RankedCandidate {
  start: number;
  end: number;
  candidate: string;
  sources: CandidateSource[];
  /** The trees' probability that it is right, before calibration. */
  score: number;
}

const CERTAIN = Float64Array.of(1);

/** Proposes candidates for every token, and lets boosted trees pick among them. */
export class Ranker extends TrainedNormaliser<RankerState> {
  readonly #reader: Reader;
  readonly #caser?: Caser;
  readonly #rows: RowBuffer;
  readonly #caseRows = new RowBuffer(CASE_FEATURES);

  constructor(
    private readonly stored: RankerState,
    convention: Convention,
    background: Background = new Background(stored.background),
  ) {
    super(convention);
    const known = new Proposer(background, new Memory(stored.memory), stored.without);
    this.#reader = new Reader(known, convention, stored.without);
    this.#rows = new RowBuffer(this.#reader.names.length);
    this.#caser = stored.cases && new Caser(stored.cases.counts, background);
  }

  propose(documents: readonly Document[]): Promise<Edit[][]> {
    return Promise.resolve(documents.map(({ tokens }) => this.edits(tokens)));
  }

  state(): Promise<RankerState> {
    return Promise.resolve(this.stored);
  }

  /** The edits of one document. A lower `threshold` than the model's own lets doubtful ones through. */
  edits(tokens: readonly string[], threshold: number = this.stored.threshold): Edit[] {
    const page = this.#reader.page(tokens), edits: Edit[] = [];
    for (let start = 0; start < tokens.length; start++) {
      const { choices, chances } = this.#rank(page, start);
      if (choices.length === 1) continue;
      const best = bestChange(chances), { option, end } = choices[best]!, last = edits.at(-1);
      const confidence = calibrated(chances[best]!, this.stored.words.calibration);
      if (confidence < threshold) continue;
      if (last && last.end > start) {
        // A token's own candidates are ranked as if no merge took it, so only a surer merge displaces one.
        if (end - start === 1 || confidence <= last.confidence) continue;
        edits.pop();
      }
      edits.push({ start, end, replacement: option.text, confidence, source: "ranker" });
    }
    return this.#caser ? this.#withCases(page, edits) : edits;
  }

  /** For each token, the candidates that start there, best first. Leaving the token alone is always one. */
  explain(tokens: readonly string[]): RankedCandidate[][] {
    const page = this.#reader.page(tokens);
    return tokens.map((_, start) => {
      const { choices, chances } = this.#rank(page, start);
      return choices.map(({ option, end }, i) => ({
        start,
        end,
        candidate: option.text,
        sources: sourcesOf(option.routes),
        score: chances[i]!,
      })).sort((a, b) => b.score - a.score);
    });
  }

  /** Whether training gave this label to this token, or to these tokens a space apart. Case is ignored. */
  hasSeen(text: string, label: string): boolean {
    return this.stored.memory.labels.get(text.toLowerCase())?.has(label.toLowerCase()) ?? false;
  }

  #rank(page: Page, start: number): { choices: Choice[]; chances: Float64Array } {
    this.#rows.count = 0;
    const choices = this.#reader.choices(page, start, this.#rows);
    return {
      choices,
      chances: choices.length > 1
        ? chancesOf(this.stored.words.forest, this.#rows, 0, choices.length)
        : CERTAIN,
    };
  }

  /** Gives each replacement its capitals, and adds the edits that change nothing else. */
  #withCases(page: Page, edits: readonly Edit[]): Edit[] {
    const { forest, calibration } = this.stored.cases!.chooser, rows = this.#caseRows, cased: Edit[] = [];
    const starting = new Map(edits.map((edit) => [edit.start, edit]));
    for (let start = 0, end; start < page.tokens.length; start = end) {
      const edit = starting.get(start), token = page.tokens[start]!;
      end = edit?.end ?? start + 1;
      if (page.entries[start]!.isPlaceholder) continue;
      rows.count = 0;
      const forms = this.#caser!.forms(
        page,
        { start, end, label: edit?.replacement ?? token.toLowerCase() },
        rows,
      );
      const chances = forms.length > 1 ? chancesOf(forest, rows, 0, forms.length) : CERTAIN;
      const best = chances.indexOf(Math.max(...chances));
      if (!edit && best === 0) continue;
      const sureness = best === 0 ? chances[0]! : calibrated(chances[best]!, calibration);
      cased.push({
        start,
        end,
        replacement: forms[best]!,
        confidence: (edit?.confidence ?? 1) * sureness,
        source: "ranker",
      });
    }
    return cased;
  }
}
