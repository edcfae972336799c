/** Going through the terms: which one is asked, what an answer and an undo do, and the keys for them. */
import { termKey } from "../../files/variants.ts";
import { withNumberSlots } from "../../normalise/number_patterns.ts";
import { Review, type SavedReview } from "../../normalise/terms/review.ts";
import type { Term } from "../../normalise/terms/term.ts";
import { Card, hasMisspellings, placesOf } from "./card.ts";
import { byId, counted, dim, element, setCurrent } from "./dom.ts";

/** How many terms are listed round the one that is asked, and how many of them come before it. */
const LISTED = 8, LISTED_BEFORE = 2;
/** The terms come in the order that pays most, and later ones add little. */
const WORTH_ANSWERING = 50;

/** Whom the panel tells and asks. */
export interface TermsOwner {
  /** The answers have changed, at this term if it is given. */
  answered(review: Review, term?: Term): void;
  /** Another term is asked, or none. */
  asking(term?: Term): void;
  /** A term that is not in the list, or nothing if that failed. */
  termFor(from: string): Promise<Term | undefined>;
}

export class TermsPanel {
  readonly #card = new Card((to) => this.#answer(to), (words) => this.ask(words));
  #review: Review;
  /** The place of the term that is asked. Past the end when all are answered. */
  #at = 0;
  /** The term that was asked before the user looked up another. The review goes on from there. */
  #interrupted?: Term;

  constructor(terms: readonly Term[], saved: SavedReview | undefined, private readonly owner: TermsOwner) {
    this.#review = new Review(terms, saved);
    byId("undo").onclick = () => this.#undo();
    byId("back").onclick = () => this.#move(this.#at - 1);
    byId("skip").onclick = () => this.#move(this.#at + 1);
    byId("own").onsubmit = (event) => {
      event.preventDefault();
      this.ask(byId<HTMLInputElement>("own-term").value);
      byId<HTMLFormElement>("own").reset();
    };
    byId("clear-answers").onclick = () => this.#clear();
    document.onkeydown = (event) => this.#press(event);
    byId("finding").hidden = true;
    byId("asking").hidden = false;
    const kept = this.#review.answers().length;
    const welcome = kept > 0
      ? `Your ${counted(kept, "answer")} for this file ${kept > 1 ? "were" : "was"} kept.`
      : terms.length > WORTH_ANSWERING
      ? `The first ${WORTH_ANSWERING} matter most: stop when you like.`
      : "";
    // The user may have begun to search the rows while the terms were being found.
    this.#show(this.#nextOpen(-1), welcome, !document.activeElement?.matches("#search, #filter, #row-list"));
  }

  /** Takes the answers that another tab has saved. */
  adopt(saved?: SavedReview): void {
    this.#review = new Review(this.#terms, saved);
    this.#show(this.#nextOpen(this.#at - 1), "The answers were changed in another tab.", false);
  }

  /** Asks about the words of an edit, or about the number pattern that made it. */
  askAboutEdit(words: string): void {
    const from = termKey(words), pattern = this.#terms.find((term) => term.from === withNumberSlots(from));
    const isByPattern = pattern && (this.#review.answerOf(pattern.from) ?? pattern.to) !== pattern.from;
    this.ask(isByPattern && this.#review.answerOf(from) === undefined ? pattern.from : from);
  }

  /** Asks about any words, listed or not. A variant becomes a term of its own, whose answer wins. */
  async ask(words: string, said = ""): Promise<void> {
    const from = termKey(words), find = (): number => this.#terms.findIndex((term) => term.from === from);
    if (from === "") return;
    this.#interrupted ??= this.#terms[this.#at];
    if (find() < 0) {
      const term = await this.owner.termFor(from);
      if (!term) return;
      if (term.count === 0) return this.#show(this.#at, said || `“${from}” is not in these columns.`, false);
      if (find() < 0) {
        this.#review = new Review(this.#terms.toSpliced(this.#at, 0, term), this.#review.toJSON());
      }
    }
    this.#show(find(), said);
    byId("card").scrollIntoView({ block: "nearest" });
  }

  get #terms(): readonly Term[] {
    return this.#review.terms;
  }

  #isOpen({ from }: Term): boolean {
    return this.#review.answerOf(from) === undefined;
  }

  /** The first open term after a place, or else the first of all, or else the end. */
  #nextOpen(place: number): number {
    const open = this.#terms.flatMap((term, i) => this.#isOpen(term) ? i : []);
    return open.find((i) => i > place) ?? open[0] ?? this.#terms.length;
  }

  #press(event: KeyboardEvent): void {
    const { key, target, ctrlKey, metaKey, altKey, shiftKey, isComposing } = event,
      isInBox = target === this.#card.box;
    if (byId("review").hidden || byId("asking").hidden || altKey || shiftKey || isComposing) return;
    if ((ctrlKey || metaKey) && key.toLowerCase() === "z") {
      // While something is being typed, the key undoes the typing.
      if (isInBox ? this.#card.isEdited : target instanceof HTMLInputElement) return;
      this.#undo();
    } else if ((key === "ArrowUp" || key === "ArrowDown") && byId("asking").contains(target as Node)) {
      this.#move(this.#at + (key === "ArrowUp" ? -1 : 1));
    } else return;
    event.preventDefault();
  }

  #move(place: number): void {
    if (!this.#terms[place]) return;
    this.#interrupted = undefined;
    this.#show(place, "");
  }

  #answer(to: string): void {
    const term = this.#terms[this.#at]!, places = counted(placesOf(term), "place");
    this.#review.answer(term.from, to);
    this.owner.answered(this.#review, term);
    const kept = hasMisspellings(term) ? "is the spelling" : "is left alone";
    const done = to === term.from ? kept : to === "" ? "is deleted" : `becomes “${to}”`;
    const resumed = this.#interrupted ? this.#terms.indexOf(this.#interrupted) - 1 : this.#at;
    this.#interrupted = undefined;
    this.#show(this.#nextOpen(Math.min(this.#at, resumed)), `“${term.from}” ${done} in ${places}.`);
  }

  #clear(): void {
    if (!confirm(`Clear your ${counted(this.#review.answers().length, "answer")}? This can’t be undone.`)) {
      return;
    }
    this.owner.answered(this.#review = new Review(this.#terms));
    this.#show(0, "The answers were cleared.");
  }

  #undo(): void {
    const from = this.#review.undo();
    if (from === undefined) return;
    this.owner.answered(this.#review);
    this.ask(from, `Your answer for “${from}” was taken back.`);
  }

  #show(place: number, said: string, takesFocus = true): void {
    const term = this.#terms[this.#at = place], { open } = this.#review;
    this.#card.show(term, term && this.#review.answerOf(term.from));
    this.#showCounts();
    this.#showList();
    byId("finished").hidden = term !== undefined;
    byId("finished").textContent = this.#terms.length > 0
      ? "Every term has an answer. Download your cleaned file, and keep the dictionary for next time."
      : "There is nothing to ask about this file. Look over the rows, and download it.";
    dim("undo", this.#review.answers().length === 0);
    byId("clear-answers").hidden = this.#review.answers().length === 0;
    dim("back", place === 0);
    dim("skip", place >= this.#terms.length - 1);
    // The focus stays in the box, so a screen reader must be told that the question has changed.
    const { value } = this.#card.box, offer = value === term?.from ? "as it stands" : `as “${value}”`;
    const next = term ? ` ${open} open. Now “${term.from}”, offered ${offer}.` : "";
    byId("said").replaceChildren(said, element("span", { className: "unseen" }, next));
    this.owner.asking(term);
    if (!takesFocus) return;
    // On a touch screen the keyboard would cover the examples.
    if (!term) byId("finished").focus();
    else if (!matchMedia("(pointer: coarse)").matches) this.#card.focus();
  }

  #showCounts(): void {
    const placesIn = (terms: readonly Term[]): number => terms.reduce((sum, term) => sum + placesOf(term), 0);
    const all = placesIn(this.#terms), covered = placesIn(this.#terms.filter((term) => !this.#isOpen(term)));
    const open = element("b", {}, this.#review.open.toLocaleString("en"));
    byId("open-count").replaceChildren(open, ` open of ${this.#terms.length.toLocaleString("en")}`);
    byId("covered").parentElement!.hidden = all === 0;
    byId<HTMLProgressElement>("covered").value = covered / Math.max(all, 1);
    byId("covered-label").textContent = `Your answers cover ${covered.toLocaleString("en")} of ${
      counted(all, "place")
    }.`;
  }

  #showList(): void {
    const first = Math.max(Math.min(this.#at - LISTED_BEFORE, this.#terms.length - LISTED), 0);
    byId("term-list").replaceChildren(
      ...this.#terms.slice(first, first + LISTED).map((term, i) => {
        const answer = this.#review.answerOf(term.from), to = answer ?? term.to;
        const becomes = answer === term.from ? " stays" : to === term.from ? "" : ` → ${to || "nothing"}`;
        // The arrow keys go through the list, so Tab passes over it.
        const button = element(
          "button",
          { type: "button", tabIndex: -1, onclick: () => this.#move(first + i) },
          element("span", { className: "tick" }, answer === undefined ? "" : "✓"),
          element("span", { className: "text" }, element("b", {}, term.from), becomes),
          element("span", { className: "quiet" }, placesOf(term).toLocaleString("en")),
        );
        setCurrent(button, first + i === this.#at);
        return element("li", {}, button);
      }),
    );
  }
}
