/** What the second set of trees knows of one way to write a label. */
import { sum } from "../../base/collections.ts";
import { type Feature, feature } from "../../learn/features.ts";
import type { Background } from "./background.ts";
import { CASE_CUES, type CaseCue, opensSentence } from "./case_counts.ts";
import { caseOf, type Page } from "./context.ts";
import { capitals } from "./features.ts";
import { type LabelCounts, type Span, wordsOf } from "./memory.ts";

/** The ways to write any label, besides those that training shows for it. */
export const WAYS = [
  "like the token",
  "lower case",
  "as usual",
  "as usual, capitalised",
  "capitalised",
] as const;

/** A lower-case label in its place. */
export interface PlacedLabel extends Span {
  readonly page: Page;
  readonly background: Background;
  /** Its id in the corpus. */
  readonly id: number;
  readonly isToken: boolean;
  readonly ways: Record<typeof WAYS[number], string>;
  /** How training writes it: anywhere, and as a word inside a sentence. */
  readonly asLabel?: LabelCounts;
  readonly asWord?: LabelCounts;
  /** The kinds of case that training has beside each cue that is here. */
  readonly cues: Record<CaseCue, LabelCounts | undefined>;
}

/** `form` is one way to write the label, and `kind` is its {@link caseOf}. */
export type OfForm = (label: PlacedLabel, form: string, kind: number) => number;

const total = (counts?: LabelCounts): number => counts ? sum(counts.values()) : 0;
const share = (counts: LabelCounts | undefined, key: string): number =>
  counts ? (counts.get(key) ?? 0) / total(counts) : -1;
const CUES = Object.keys(CASE_CUES) as CaseCue[];

/** The prior comes first. */
export const CASE_FEATURES: readonly Feature<OfForm>[] = [
  feature("prior", "what a lookup table of the training labels says", ({ cues, ways }, form, kind) => {
    const seen = cues.token ?? cues.word;
    return 3 * (seen ? share(seen, String(kind)) : +(form === ways["like the token"]));
  }),
  feature("unchanged", "whether the label is the token", ({ isToken }) => +isToken),
  feature("token's case", "the token's capitals", ({ page, start }) => caseOf(page.tokens[start])),
  feature("case before", "the capitals before it", ({ page, start }) => caseOf(page.tokens[start - 1])),
  feature("case after", "the capitals after it", ({ page, end }) => caseOf(page.tokens[end])),
  feature("tokens before", "how near the text's start is", ({ start }) => Math.min(start, 8)),
  feature("opens a sentence", "whether it does", ({ page, start }) => +opensSentence(page.tokens, start)),
  feature("tokens after", "how near the end is", ({ page, end }) => Math.min(page.tokens.length - end, 8)),
  feature("capitalised words", "their share of the text", ({ page }) => page.capitalised),
  feature("known words", "their share of the text", ({ page }) => page.known),
  feature("label length", "the label's length", ({ label }) => label.length),
  feature("words", "how many words the label has", ({ label }) => wordsOf(label).length),
  feature(
    "share of vowels",
    "the share of the label that is vowels",
    ({ label }) => (label.match(/[aeiouy]/g)?.length ?? 0) / label.length,
  ),
  feature("listed", "how the word list has the label", ({ background, id }) => background.listing(id)),
  feature("in corpus", "how often the corpus has it", ({ background, id }) => background.corpus.count(id)),
  feature("capitalised in corpus", "how often it has a capital there", (label) => capitals(label.id, label)),
  feature("times given", "how often training gives the label", ({ asLabel }) => total(asLabel)),
  ...CUES.map((cue) =>
    feature<OfForm>(`times with cue ${cue}`, "how often training has the cue", ({ cues }) => total(cues[cue]))
  ),
  feature("form's case", "the form's capitals", (_label, _form, kind) => kind),
  ...WAYS.map((way) =>
    feature<OfForm>(`written ${way}`, "whether the form is", ({ ways }, form) => +(ways[way] === form))
  ),
  feature("share as label", "how often training writes it so", ({ asLabel }, form) => share(asLabel, form)),
  feature("share as word", "the same, inside a sentence", ({ asWord }, form) => share(asWord, form)),
  ...CUES.map((cue) =>
    feature<OfForm>(
      `share with cue ${cue}`,
      "how often the cue goes with these capitals",
      ({ cues }, _form, kind) => share(cues[cue], String(kind)),
    )
  ),
];
