/**
 * From raw and corrected texts to tokens and labels. The labels hold what a normaliser can learn: spellings, short
 * forms, splits, merges and single deletions. New words, new order, capitals and punctuation are left out.
 */
import { countOf } from "../../../base/collections.ts";
import type { Correction } from "../../../files/corrections.ts";
import { styledForms, type Token, tokenise, type TokenStyle } from "../../../text/tokenise.ts";
import type { LabelledDocument } from "../../document.ts";
import { FILLER, isWord, type Link, pairTokens, type Stretch } from "./pairing.ts";

/** Short forms such as `L/H`, `w/`, `R&R` and `e.g` stay whole. */
const STYLE: TokenStyle = {
  leading: "",
  inner: "&'-./",
  trailing: "/",
  abbreviations: [],
  treebankQuotes: false,
};
/** A longer text is no report to learn from token by token. */
export const MAX_TEXT_LENGTH = 10_000;
/** This many words in a row with nothing like them in the other text were put in other words. */
const REWORDED = 3;
/** A row with more than this share of such words was rewritten. */
const REWRITTEN = 0.4;
/** These may end a term's meaning, as in `due to`, but don't begin one. */
const PREPOSITION = /^(to|of|in|on|at|by|for|with)$/;

/** A raw text and its corrected form, with their tokens linked. */
interface Row {
  tokens: string[];
  raw: string[];
  right: string[];
  rightText: string;
  rightSpans: Token[];
  links: Link[];
}

/** The labelled documents of a sheet. */
export interface AlignedTexts {
  /** One for each row that was corrected word by word, in order. Its labels are in lower case. */
  documents: LabelledDocument[];
  /** The rows, from 1, that were rewritten, or are over 10,000 characters, and so have no document. */
  skipped: number[];
}

function linked(text: string, rightText: string): Row | undefined {
  if (Math.max(text.length, rightText.length / 2) > MAX_TEXT_LENGTH) return undefined;
  const tokens = styledForms(text, tokenise(text, STYLE), STYLE), rightSpans = tokenise(rightText, STYLE);
  const [raw, right] = [tokens, styledForms(rightText, rightSpans, STYLE)].map((forms) =>
    forms.map((form) => form.toLowerCase())
  ) as [string[], string[]];
  const links = pairTokens(raw, right);
  if (!links) return undefined;
  const row = { tokens, raw, right, rightText, rightSpans, links };
  const words = links.filter((link) => link.kind !== "added" && isWord(raw[link.raw[0]]!));
  const lost = words.filter((link) => isLost(link) && !isMoved(row, link));
  if (lost.length >= REWORDED && lost.length > REWRITTEN * words.length) return undefined;
  if (lost.length === words.length && (lost.length > 1 || right.filter(isWord).length > REWORDED)) {
    return undefined;
  }
  // A word that was moved, or lies in a stretch that was reworded or cut, shows nothing about its spelling.
  const kept = words.filter((link, i) => {
    const runs = [i - 2, i - 1, i].map((start) => words.slice(Math.max(start, 0), start + REWORDED));
    const isCut = link.kind === "dropped" &&
      [words[i - 1], words[i + 1]].some((other) => other && isLost(other));
    return isLost(link) &&
      (isCut || isMoved(row, link) || runs.some((run) => run.filter(isLost).length === REWORDED));
  });
  for (const link of kept) link.kind = "same";
  return row;
}

const isLost = ({ kind }: Link): boolean => kind === "unlike" || kind === "dropped";

function isMoved({ raw, right, links }: Row, link: Link): boolean {
  const token = raw[link.raw[0]]!;
  return links.some((other) =>
    (other.kind === "added" || other.kind === "unlike") && right.slice(...other.right).includes(token)
  );
}

/** The link's own corrected tokens, with as many of the added words beside them as are given. */
function reaches({ right, links }: Row, link: Link): Stretch[] {
  const isAdded = (j: number): boolean =>
    isWord(right[j] ?? "") && links.some((other) => other.kind === "added" && other.right[0] === j);
  const [from, to] = link.right, starts = [from], ends = [to];
  for (let j = from - 1; isAdded(j) && j > from - 4; j--) {
    if (!FILLER.test(right[j]!) && !PREPOSITION.test(right[j]!)) starts.push(j);
  }
  for (let j = to; isAdded(j) && j < to + 4; j++) if (!FILLER.test(right[j]!)) ends.push(j + 1);
  return starts.flatMap((start) => ends.map((end): Stretch => [start, end]));
}

/**
 * One row can't show where a term's meaning ends and a corrector's own words begin, but several can. A label sheds
 * words that the term usually goes without, and takes in added words that it never goes without.
 */
function settle(rows: readonly Row[]): void {
  const uses = rows.flatMap((row) =>
    row.links.filter(({ kind, raw }) => (kind === "alike" || kind === "unlike") && raw[1] - raw[0] === 1)
      .map((link) => ({ row, link, words: (stretch: Stretch) => row.right.slice(...stretch).join(" ") }))
  );
  for (const group of Map.groupBy(uses, ({ row, link }) => row.raw[link.raw[0]]).values()) {
    const labels = countOf(group.map(({ link, words }) => words(link.right)));
    const reached = countOf(
      group.flatMap(({ row, link, words }) => [...new Set(reaches(row, link).map(words))]),
    );
    for (const { row, link, words } of group) {
      const [from, to] = link.right, own = labels.get(words(link.right))!;
      const shorter = Array.from(
        { length: to - from - 1 },
        (_, k): Stretch[] => [[from, to - k - 1], [from + k + 1, to]],
      )
        .flat().find((stretch) => (labels.get(words(stretch)) ?? 0) > own);
      const longer = reaches(row, link).findLast((stretch) =>
        reached.get(words(stretch))! >= Math.max(own, 2)
      );
      link.right = shorter ?? longer ?? link.right;
    }
  }
}

function documentOf({ tokens, raw, right, rightText, rightSpans, links }: Row): LabelledDocument {
  const labels = [...raw];
  for (const { raw: [first, end], right: [from, to], kind } of links) {
    if (kind === "dropped" && isWord(raw[first]!)) labels[first] = "";
    if (kind !== "alike" && kind !== "unlike") continue;
    const label = rightText.slice(rightSpans[from]!.start, rightSpans[to - 1]!.end);
    labels.fill("", first, end)[first] = label.toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ");
    // The full stop of a short form goes with it, unless it ends a sentence too.
    const isShortForm = label.length > raw[first]!.length + 1 && end + 1 < raw.length;
    if (isShortForm && raw[end] === "." && !/^[.;!?]/.test(right[to] ?? ".")) labels[end] = "";
  }
  return { tokens, labels };
}

/**
 * Aligns raw texts with their corrected forms, so that they can be trained on. Rows with no right form are passed over.
 *
 * ```ts
 * const { documents } = alignTexts([{ raw: "Rplc con veyor belt", right: "Replace the conveyor belt." }]);
 * console.assert(documents[0]?.labels.join() === "replace,conveyor,,belt");
 * ```
 */
export function alignTexts(corrections: readonly Correction[]): AlignedTexts {
  const rows: Row[] = [], skipped: number[] = [];
  for (const [i, { raw, right, row = i + 1 }] of corrections.entries()) {
    if (!raw.trim() || !right?.trim()) continue;
    const found = linked(raw, right);
    if (found) rows.push(found);
    else skipped.push(row);
  }
  settle(rows);
  return { documents: rows.map(documentOf), skipped };
}
