/** For cased labels, a second choice after the word is settled: how to write it. */
import { calibrated } from "../../learn/calibration.ts";
import type { Feature } from "../../learn/features.ts";
import { hasLetter } from "../../text/token_kinds.ts";
import type { Edit } from "../edit.ts";
import { type Background, LISTINGS } from "./background.ts";
import { CASE_CUES, type CaseCounts, labelKey, wordKey } from "./case_counts.ts";
import type { OfForm, PlacedLabel } from "./case_features.ts";
import { chancesOf, type Chooser } from "./chooser.ts";
import { caseOf, type Page } from "./context.ts";
import { type Span, wordsOf } from "./memory.ts";
import { RowBuffer } from "./rows.ts";

const CERTAIN = Float64Array.of(1);
const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export class Caser {
  /** A row has a column for each of `features`, in their order. */
  constructor(
    private readonly counts: CaseCounts,
    private readonly background: Background,
    private readonly features: readonly Feature<OfForm>[],
  ) {}

  /** The ways to write a lower-case label, the one nearest to the token first. If there are several, their rows are added. */
  forms(page: Page, span: Span, rows: RowBuffer): string[] {
    const { counts, background, features } = this, { start, end, label } = span;
    const token = page.tokens[start]!, { text } = page.entries[start]!;
    if (!hasLetter(label) && label !== text) return [label];
    const isToken = label === text && end - start === 1, asLabel = counts.get(labelKey(label));
    const usual = wordsOf(label).map((word) => this.#usual(word)).join(" ");
    const ways = {
      "like the token": isToken
        ? token
        : [label, capitalise(label), label.toUpperCase()][caseOf(token)] ?? label,
      "lower case": label,
      "as usual": usual,
      "as usual, capitalised": capitalise(usual),
      "capitalised": capitalise(label),
    };
    const forms = [...new Set([...Object.values(ways), ...asLabel?.keys() ?? []])];
    if (forms.length === 1) return forms;

    const cues = Object.fromEntries(
      Object.entries(CASE_CUES).map(([cue, keyOf]) => [cue, counts.get(keyOf(page.tokens, span))]),
    ) as PlacedLabel["cues"];
    const id = background.corpus.idOf(label), asWord = counts.get(wordKey(label));
    const placed = { page, start, end, label, background, id, isToken, ways, asLabel, asWord, cues };
    for (const form of forms) {
      const at = rows.add(), kind = caseOf(form);
      features.forEach(({ compute }, column) => rows.values[at + column] = compute(placed, form, kind));
    }
    return forms;
  }

  /** Gives each replacement its capitals, and adds the edits that change nothing but capitals. */
  withCapitals(page: Page, edits: readonly Edit[], { forest, calibration }: Chooser): Edit[] {
    const rows = new RowBuffer(this.features.length), cased: Edit[] = [];
    const starting = new Map(edits.map((edit) => [edit.start, edit]));
    for (let start = 0, end; start < page.tokens.length; start = end) {
      const edit = starting.get(start), label = edit?.replacement ?? page.tokens[start]!.toLowerCase();
      end = edit?.end ?? start + 1;
      if (page.entries[start]!.isPlaceholder) continue;
      rows.count = 0;
      const forms = this.forms(page, { start, end, label }, rows);
      const chances = forms.length > 1 ? chancesOf(forest, rows, 0, forms.length) : CERTAIN;
      const best = chances.indexOf(Math.max(...chances));
      if (!edit && best === 0) continue;
      const sureness = best === 0 ? chances[0]! : calibrated(chances[best]!, calibration);
      const confidence = (edit?.confidence ?? 1) * sureness;
      cased.push({ start, end, replacement: forms[best]!, confidence, source: "ranker" });
    }
    return cased;
  }

  /** A word as it is most often written inside a sentence or, failing that, as the word list has it. */
  #usual(word: string): string {
    const listing = this.background.listing(this.background.corpus.idOf(word));
    let best = word, most = 0;
    if (listing === LISTINGS.acronym) best = word.toUpperCase();
    if (listing === LISTINGS.name) best = capitalise(word);
    for (const [form, count] of this.counts.get(wordKey(word)) ?? []) {
      if (count > most) [best, most] = [form, count];
    }
    return best;
  }
}
