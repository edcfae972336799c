/** The question about one term: its facts, a box for the answer, and examples that follow what is typed. */
import { answerFor, termKey } from "../../files/variants.ts";
import { UserDictionary } from "../../normalise/dictionary.ts";
import { hasNumberSlot, NUMBER, withNumberSlots } from "../../normalise/number_patterns.ts";
import type { Term, TermExample } from "../../normalise/terms/term.ts";
import { isAllCapitals, withCapitalsOf } from "../../text/capitals.ts";
import { byId, counted, element } from "./dom.ts";
import { editMark } from "./marks.ts";

const VARIANTS_SHOWN = 6;

/** How many places a term's answer covers. */
export function placesOf({ count, variants }: Term): number {
  return variants.reduce((places, variant) => places + variant.count, count);
}

/** Every way in which a term is written. */
export function formsOf({ from, variants }: Term): string[] {
  return [from, ...variants.map((variant) => variant.from)];
}

/** Whether leaving a term as it is still mends some of its variants. */
export function hasMisspellings({ variants }: Term): boolean {
  return variants.some(({ form }) => form === undefined);
}

export class Card {
  readonly box = byId<HTMLInputElement>("answer");
  #term?: Term;
  #offered = "";
  #hint: (Node | string)[] = [];

  /** `ask` is given a variant that should have an answer of its own. */
  constructor(answer: (to: string) => void, private readonly ask: (words: string) => void) {
    const leave = (): void => this.#term && answer(this.#term.from);
    byId("card").onsubmit = (event) => {
      event.preventDefault();
      answer(this.#typed);
    };
    byId("leave").onclick = leave;
    this.box.oninput = () => this.#preview();
    this.box.onkeydown = (event) => {
      if (event.isComposing) return;
      if (event.key === "Escape") this.#fill(this.#offered);
      // A key that is held down must not answer terms unseen.
      if (event.key !== "Enter" || !event.shiftKey && !event.repeat) return;
      event.preventDefault();
      if (!event.repeat) leave();
    };
  }

  /** Whether the user has typed something that is not yet an answer. */
  get isEdited(): boolean {
    return this.box.value !== this.#offered;
  }

  /** Asks about a term, which may have an answer already. With none, the card is hidden. */
  show(term?: Term, answer?: string): void {
    this.#term = term;
    byId("card").hidden = !term;
    if (!term) return;
    byId("term").textContent = term.from;
    byId("term-facts").textContent = `Found in ${counted(placesOf(term), "place")}.` +
      (hasNumberSlot(term.from) ? " <n> is any number." : "");
    const hint = answer !== undefined
      ? "This is your answer. Type to change it."
      : term.to === term.from
      ? "If it is not right as it stands, type its meaning."
      : "A guess: type to correct it. Skip it if its meaning varies.";
    const others = (term.otherGuesses ?? []).flatMap((guess, i) => [
      i === 0 ? " Perhaps: " : ", ",
      element(
        "button",
        { type: "button", className: "link", onclick: () => this.#pick(guess) },
        guess || "nothing",
      ),
    ]);
    this.#hint = [hint, ...others];
    this.#fill(this.#offered = answer ?? term.to);
  }

  /** Puts the keys in the box, with its text selected, so that typing replaces it. */
  focus(): void {
    this.box.focus({ preventScroll: true });
    this.box.select();
  }

  /** What is in the box. The term itself, in whatever capitals, means that it stays. */
  get #typed(): string {
    const term = this.#term!, typed = withSlots(this.box.value.trim().replace(/\s+/g, " "), term);
    return termKey(typed) === term.from ? term.from : typed;
  }

  #pick(guess: string): void {
    this.#fill(guess);
    this.focus();
  }

  #fill(text: string): void {
    this.box.value = text;
    if (document.activeElement === this.box) this.box.select();
    this.#preview();
  }

  #preview(): void {
    const { from, variants, examples } = this.#term!, to = this.#typed;
    const fault = numberFault(from, to);
    this.box.setCustomValidity(fault);
    byId("answer-hint").replaceChildren(...fault ? [fault] : this.#hint);
    const keep = hasMisspellings(this.#term!) ? "Keep this spelling" : "Leave alone";
    byId("accept-label").textContent = to === from ? keep : to === "" ? "Delete it" : "Accept";
    // While the box holds the term itself, the two buttons would do the same.
    if (to === from && document.activeElement === byId("leave")) byId("accept").focus();
    byId("leave").hidden = to === from;
    const dictionary = new UserDictionary([[from, fault ? from : to]]);
    const others = variants.slice(0, VARIANTS_SHOWN).flatMap((variant) => {
      const becomes = answerFor(variant, from, to);
      const mark = becomes === variant.from ? element("mark", {}, becomes) : editMark(variant.from, becomes);
      const onclick = (): void => this.ask(variant.from);
      return [
        " ",
        element("button", { type: "button", className: "variant", title: "Answer it apart", onclick }, mark),
      ];
    });
    if (variants.length > VARIANTS_SHOWN) others.push(` and ${variants.length - VARIANTS_SHOWN} more`);
    byId("examples").replaceChildren(
      ...examples.map((example) => exampleItem(example, dictionary)),
      ...others.length > 0 ? [element("li", { className: "text" }, "Also covers", ...others)] : [],
    );
  }
}

/** People spell out an example, as in `39 year old male`. Its number then stands for any. */
function withSlots(answer: string, { from, examples }: Term): string {
  if (hasNumberSlot(answer) || !hasNumberSlot(from)) return answer.replace(/<n>/gi, "<n>");
  const numbersOf = (text: string): string => String(text.match(NUMBER));
  const isExample = !/\d/.test(from) && examples.some(({ term }) => numbersOf(term) === numbersOf(answer));
  return isExample ? withNumberSlots(answer) : answer;
}

/** Why an answer can't be taken, if it would write one number in place of all. */
function numberFault(from: string, to: string): string {
  if (to === "" || hasNumberSlot(from) === hasNumberSlot(to)) return "";
  return hasNumberSlot(from)
    ? "Write <n> where each row’s own number goes."
    : "<n> stands for a number of the term, and this term has none.";
}

function exampleItem({ before, term, after }: TermExample, dictionary: UserDictionary): HTMLElement {
  const to = dictionary.find(term, () => true)[0]?.to ?? term;
  const mark = to === term
    ? element("mark", {}, term)
    : editMark(term, withCapitalsOf(term, to, isAllCapitals(before + term + after)), "asked");
  // The cleaner parts a word from what its short form touched, as in `#4`.
  const gap = (edge: RegExp, text: string): string => to !== term && edge.test(text) ? " " : "";
  return element(
    "li",
    { className: "text" },
    before,
    gap(/[\p{L}\d]$/u, before),
    mark,
    gap(/^[\p{L}\d]/u, after),
    after,
  );
}
