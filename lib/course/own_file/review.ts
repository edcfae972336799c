/** The widget in which the reader answers a file's terms, by keyboard. */
import { sum } from "../../base/collections.ts";
import { LexnormError } from "../../base/errors.ts";
import { live } from "../../display/live.ts";
import type { Output } from "../../display/output.ts";
import { formatNumber } from "../../display/table.ts";
import { asPlain, maskSlurs } from "../../display/text.ts";
import { entry, keyButton } from "../../display/widget/inputs.ts";
import { html, joined, type Markup, type Piece } from "../../display/widget/markup.ts";
import type { Values, View } from "../../display/widget/view.ts";
import { widget } from "../../display/widget/widget.ts";
import type { Cleaner } from "../../normalise/cleaner.ts";
import { hasNumberSlot } from "../../normalise/number_patterns.ts";
import { type Review, type Term, termsOf } from "../../normalise/terms/mod.ts";
import { AnswerFile } from "./answers.ts";
import { shownPath } from "./folder.ts";
import { alert, counted, markedText, NOT_SAVED } from "./pieces.ts";
import type { Reports } from "./reports.ts";

const SHOWN_VARIANTS = 6;

function countWithVariants({ count, variants }: Term): number {
  return count + sum(variants.map((variant) => variant.count));
}

function progressLine(review: Review): string {
  const answered = review.terms.filter(({ from }) => review.answerOf(from) !== undefined);
  const places = (terms: readonly Term[]): number => sum(terms.map(countWithVariants));
  return `${formatNumber(review.open, 0)} of ${
    counted(review.terms.length, "term")
  } open. Your answers cover ` +
    `${formatNumber(places(answered), 0)} of their ${counted(places(review.terms), "occurrence")}.`;
}

/** A term's examples as the cleaner now leaves them. */
async function drawExamples({ examples }: Term, cleaner: Cleaner): Promise<Piece> {
  const texts = examples.map(({ before, term, after }) => before + term + after),
    cleaned = await cleaner.clean(texts);
  return examples.map(({ before, term }, i) => {
    const focus = { start: before.length, end: before.length + term.length };
    return html`<div class="row">${markedText(texts[i]!, cleaned[i]!.edits, focus)}</div>`;
  });
}

function factsOf({ from, count, kind, variants, otherGuesses = [] }: Term): Markup {
  const forms = variants.map((variant) => variant.from), more = forms.length - SHOWN_VARIANTS;
  const facts = [
    `${kind}, ${counted(count, "time")}`,
    hasNumberSlot(from) && "<n> stands for a number",
    forms.length > 0 &&
    `also for ${forms.slice(0, SHOWN_VARIANTS).join(", ")}${more > 0 ? ` and ${more} more` : ""}`,
    otherGuesses.length > 0 && `other guesses: ${otherGuesses.join(", ")}`,
  ];
  return html`<small>${joined(facts.filter(Boolean), " · ")}</small>`;
}

function verdictOf(from: string, to: string | undefined): Markup {
  if (to === undefined) return html`<b>${from}</b> is open again.`;
  if (to === from) return html`<b>${from}</b> is left alone.`;
  return to ? html`<b>${from}</b> now becomes <b>${to}</b>.` : html`<b>${from}</b> is now deleted.`;
}

/** A dictionary may drop a pattern's number, but one who types an answer has more likely forgotten it. */
function checkAnswer(from: string, to: string): void {
  if (!hasNumberSlot(from) || hasNumberSlot(to)) return;
  throw new LexnormError(`That answer would drop the number from ${from}. Write <n> where it belongs.`);
}

export class TermReview implements View {
  readonly title: string;
  readonly controls = [];
  readonly #file: AnswerFile;
  /** The term that is asked. By default, the first that is open. */
  #asked?: string;
  /** The term whose answer was last given or taken back. */
  #changed?: string;
  #kept?: string;

  constructor(private readonly reports: Reports, private readonly terms: readonly Term[]) {
    this.title = `Terms of ${reports.name}`;
    this.#file = new AnswerFile(reports.answersPath, terms);
  }

  async summary(): Promise<string> {
    return progressLine(await this.#file.read());
  }

  still(): Promise<Markup> {
    return this.#picture({ isLive: false });
  }

  async draw(values: Values): Promise<Markup> {
    const problem = await this.#act(values).then(() => undefined, alert);
    // A dictionary that can't be read is refused again here, and then stands alone.
    return await this.#picture({ isLive: true, problem, typed: problem && values.entry });
  }

  /** Each button names its term, so one that is pressed in an older picture still means what it showed. */
  async #act({ accept, leave, undo, back, skip, entry = "" }: Values): Promise<void> {
    const { terms } = await this.#file.read(), id = accept ?? leave ?? back ?? skip;
    const term = this.terms[Number(id)], place = terms.findIndex((each) => each === term);
    if (undo) {
      await this.#save((review) => this.#asked = this.#changed = review.undo());
    } else if (term && (accept ?? leave)) {
      this.#asked = term.from;
      if (accept) checkAnswer(term.from, entry);
      await this.#save((review) => review.answer(term.from, accept ? entry : term.from));
      const review = await this.#file.read();
      this.#changed = term.from;
      this.#asked = terms.slice(place).find(({ from }) => review.answerOf(from) === undefined)?.from;
    } else if (term) {
      this.#asked = (terms[place + (skip ? 1 : -1)] ?? term).from;
    }
  }

  async #save(work: (review: Review) => void): Promise<void> {
    this.#kept = await this.#file.change(work) ?? this.#kept;
  }

  /** With a `problem`, what was `typed` stays in the box to be mended. */
  async #picture(
    { isLive, problem, typed }: { isLive: boolean; problem?: Markup; typed?: string },
  ): Promise<Markup> {
    const review = await this.#file.read(), { terms } = review, cleaner = await this.reports.cleaner();
    if (terms.length === 0) return html`<p>No term of this file needs an answer.</p>`;
    const named = (from?: string): Term | undefined => terms.find((term) => term.from === from);
    const term = named(this.#asked) ?? terms.find(({ from }) => review.answerOf(from) === undefined) ??
      terms.at(-1)!;
    const changed = named(this.#changed), answer = review.answerOf(term.from), id = this.terms.indexOf(term);
    const guess = typed ?? answer ?? term.to;
    return html`
      <p><b>${progressLine(review)}</b> ${review.open === 0 &&
        "All done. For more terms, raise the limit."}</p>
      <p>${terms.indexOf(term) + 1}. What does <b>${term.from}</b> stand for? ${answer !== undefined &&
        "✓ Answered."}
        <br>${factsOf(term)}</p>
      <p>${entry("Answer", isLive ? guess : maskSlurs(guess))}</p>${problem}
      <p>${keyButton("Accept", "Enter", "accept", id)}${keyButton("Leave alone", "Shift+Enter", "leave", id)}
        ${keyButton("Undo", "Control+Z", "undo", "last")}${keyButton("Back", "ArrowUp", "back", id)}
        ${keyButton("Skip", "ArrowDown", "skip", id)}</p>
      ${isLive || this.reports.isSample ? await drawExamples(term, cleaner) : NOT_SAVED}
      ${changed && html`<p role="status">${verdictOf(changed.from, review.answerOf(changed.from))}</p>`}
      ${changed !== term && changed && await drawExamples(changed, cleaner)}
      ${isLive && html`<p><small>Each answer is saved at once, in ${shownPath(this.#file.path)}.
        ${this.#kept && `That file as you edited it is kept as ${shownPath(this.#kept)}.`}</small></p>`}
    `;
  }
}

/**
 * A widget that asks what the `limit` most rewarding terms of a file stand for. Enter accepts the guess or what is
 * typed over it, Shift+Enter leaves the term alone, and Ctrl+Z undoes. Each answer goes at once into a dictionary's file.
 *
 * ```ts
 * console.log(await reviewTerms(await openReports({ path: "reports.csv" })));
 * ```
 */
export async function reviewTerms(
  reports: Reports,
  { limit = 100 }: { limit?: number } = {},
): Promise<Output> {
  if (!(limit >= 1)) {
    throw new LexnormError(`The limit is how many terms to ask, so 1 or more, not ${limit}.`);
  }
  const terms = await live((monitor) => termsOf(reports.texts, reports.learned, { monitor }));
  const view = new TermReview(reports, terms.slice(0, limit));
  return widget(view, { kind: "review-terms", text: asPlain(`${view.title}. ${await view.summary()}`) });
}
