/** What the explorers of errors and of two runs share: rows in their sentences, to search, filter, sort and page. */
import { commonest, countOf } from "../../base/collections.ts";
import { formatNumber } from "../../display/table.ts";
import { asPlain } from "../../display/text.ts";
import { html, joined, type Markup } from "../../display/widget/markup.ts";
import { button, type Control, type Values } from "../../display/widget/view.ts";
import type { TokenRow } from "../../evaluation/error_rows.ts";

const PAGE = 8, COMMONEST = 8;
/** Of a long document, this many tokens are shown on each side. */
const CONTEXT = 40;

const ORDERS: Record<string, (a: TokenRow, b: TokenRow) => number> = {
  "document": () => 0,
  "commonest": (a, b) => b.times - a.times || a.token.localeCompare(b.token),
  "rarest": (a, b) => a.times - b.times,
  "token": (a, b) => a.token.localeCompare(b.token),
};

/** `kinds` are those that the rows can have, each with the words that stand for it. */
export function listControls(
  kinds: NonNullable<Control["options"]>,
  categories: readonly string[],
): Control[] {
  const named = (names: readonly string[]): [string, string][] => names.map((name) => [name, name]);
  return [
    { name: "search", label: "Search", kind: "text" },
    { name: "token", label: "Token", kind: "text" },
    { name: "kind", label: "Kind", kind: "choice", options: [["", "all"], ...kinds] },
    { name: "category", label: "Category", kind: "choice", options: [["", "all"], ...named(categories)] },
    {
      name: "seen",
      label: "In training",
      kind: "choice",
      options: [["", "all"], ...named(["seen", "unseen"])],
    },
    { name: "order", label: "Sort by", kind: "choice", options: named(Object.keys(ORDERS)) },
  ];
}

/** A row as the list needs it. */
export interface Entry {
  row: TokenRow;
  /** The tokens of its document. */
  tokens: readonly string[];
  /** As the control "Kind" gives it. */
  kind: string;
  /** The labels that it got, which a search looks in too. */
  labels: readonly string[];
  /** What happened, for the line above its sentence. */
  verdict(): Markup;
  /** The token, as it stands in its sentence. */
  marked(): Markup;
}

function chosen(entries: readonly Entry[], { kind, category, seen, order = "", ...typed }: Values): Entry[] {
  const [search, token] = [typed.search, typed.token].map((text = "") => text.trim().toLowerCase());
  // A masked token's button sends it masked.
  const isWanted = (own: string): boolean => own === token || token!.includes("*") && asPlain(own) === token;
  return entries.filter(({ row, ...entry }) =>
    (!kind || entry.kind === kind) && (!category || row.category === category) &&
    (!seen || row.seen === (seen === "seen")) && (!token || isWanted(row.token.toLowerCase())) &&
    (!search ||
      [row.sentence, row.right, ...entry.labels].some((text) => text.toLowerCase().includes(search)))
  ).sort((a, b) => Object.hasOwn(ORDERS, order) ? ORDERS[order]!(a.row, b.row) : 0);
}

function inSentence(
  { row: { position, category, seen, times, document }, tokens, verdict, marked }: Entry,
): Markup {
  const before = tokens.slice(Math.max(0, position - CONTEXT), position).join(" ");
  const after = tokens.slice(position + 1, position + 1 + CONTEXT).join(" ");
  const facts = [verdict(), category, seen ? "seen" : "unseen", `×${times}`, `document ${document + 1}`];
  return html`<div class="row"><small>${joined(facts, " · ")}</small><p>${position > CONTEXT && "… "}${before}
    ${marked()} ${after}${tokens.length > position + 1 + CONTEXT && " …"}</p></div>`;
}

/** One page of the entries that the controls choose. Without `sentences`, only counts and single words are shown. */
export function drawList(entries: readonly Entry[], values: Values, sentences: boolean): Markup {
  const found = chosen(entries, values), pages = Math.ceil(found.length / PAGE);
  const page = Math.max(0, Math.min(Math.floor(Number(values.page)) || 0, pages - 1));
  const tokens = commonest(countOf(found.map(({ row }) => row.token.toLowerCase())), COMMONEST)
    .map(([token, count]) =>
      button(html`${token} <small>×${count}</small>`, "token", token, `token ${token}`)
    );
  const shortcuts = values.token
    ? button("All tokens", "token", "", `token ${values.token}`)
    : joined(tokens);
  const count = html`<p><b>${formatNumber(found.length, 0)}</b> of ${
    formatNumber(entries.length, 0)
  } match. ${!values.token && found.length > 0 && "Commonest:"} ${shortcuts}</p>`;
  if (!sentences) {
    return html`${count}<p>Their sentences come from the running kernel, and are never saved in the notebook.</p>`;
  }
  const pager = html`<p>Page ${page + 1} of ${pages} ${
    page > 0 && button("Previous", "page", page - 1, "previous")
  }
    ${page < pages - 1 && button("Next", "page", page + 1, "next")}</p>`;
  return html`${count}${pages > 1 && pager}${found.slice(page * PAGE, (page + 1) * PAGE).map(inSentence)}`;
}
