/** How the playground looks, in the lab and in the static course. */
import { mark } from "../../display/marks.ts";
import { html, joined, Markup, type Piece } from "../../display/widget/markup.ts";
import { grid, type Values, type View } from "../../display/widget/view.ts";
import type { Edit } from "../../systems/edit.ts";
import { type LabelChoice, likely, type Player, read, type Reading, tokensFor } from "./reading.ts";

/** More would take too long to explain at each key press. */
const MAX_TOKENS = 60;

/** The tokens with the edits made and marked, as plain text (0) or as HTML (1). */
export function markedUp(tokens: readonly string[], edits: readonly Edit[], form: 0 | 1): string {
  const parts = tokens.map((token) => mark(token, token, undefined, "cased")[form]);
  for (const { start, end, replacement } of edits.toReversed()) {
    parts.splice(
      start,
      end - start,
      mark(tokens.slice(start, end).join(" "), replacement, undefined, "cased")[form],
    );
  }
  return parts.join(" ");
}

function sentenceOf(
  { name, about }: Player,
  tokens: readonly string[],
  { edits, heldBack }: Reading,
): Markup {
  const held = heldBack.map(({ start, end, replacement, confidence }) =>
    `${tokens.slice(start, end).join(" ")} → ${replacement || "∅"} (${confidence.toFixed(2)})`
  );
  return html`<div class="row"><b>${name}</b> <small>${about}</small><p>${new Markup(
    markedUp(tokens, edits, 1),
  )}
    ${held.length > 0 && html`<br><small>Held back: ${held.join(", ")}</small>`}</p></div>`;
}

function labelOf({ label, span, probability }: LabelChoice): Markup {
  return html`${label || "∅"} <small>${span > 1 && `(for ${span} tokens) `}${
    probability?.toFixed(2)
  }</small>`;
}

function cellOf(choices: readonly LabelChoice[], seen: boolean | undefined): Markup {
  const note = seen !== true &&
    html`<small><i>${seen === false ? "never seen" : "may be unseen"}</i></small>`;
  return joined([...likely(choices).map(labelOf), ...note ? [note] : []], html`<br>`);
}

function reasonsOf({ name }: Player, tokens: readonly string[], { choices, edits }: Reading): Piece {
  const sections = choices.flatMap((own, i) => {
    if (!own[0]?.why) return [];
    const rows = own.map((choice) =>
      html`<li><b>${labelOf(choice)}</b> <small>from ${
        choice.sources!.join(", ")
      }.</small> ${choice.why}.</li>`
    );
    const edit = edits.find(({ start }) => start === i);
    return html`
      <details>
        <summary data-key="${name} ${i}">${tokens[i]}
            ${edit &&
              html`→ <b>${edit.replacement || "∅"}</b> <small>confidence ${
                edit.confidence.toFixed(2)
              }</small>`}
            </summary>
        <ul>${rows}</ul>
      </details>
    `;
  });
  return sections.length > 0 &&
    html`<p><b>Why ${name} chose as it did.</b> <small>Gaps are in log-odds. An edit's confidence is its probability
      after calibration, and that is what the threshold tests.</small></p>${sections}`;
}

async function drawReadings(players: readonly Player[], { text = "", threshold }: Values): Promise<Markup> {
  const all = tokensFor(players, text), tokens = all.slice(0, MAX_TOKENS), least = Number(threshold) || 0;
  if (tokens.length === 0) return html`<p>Type a sentence.</p>`;
  const readings: Reading[] = [];
  for (const player of players) readings.push(await read(player, tokens, least));
  const rows = tokens.map((token, i) => [
    html`<b>${token}</b>`,
    ...players.map((player, p) => cellOf(readings[p]!.choices[i]!, player.hasSeen(token))),
  ]);
  return html`<p>Edits with a confidence of ${least.toFixed(2)} or more.
    ${all.length > MAX_TOKENS && `Only the first ${MAX_TOKENS} tokens are read.`}</p>
    ${players.map((player, p) => sentenceOf(player, tokens, readings[p]!))}
    ${grid([["token", ...players.map(({ name }) => name)], ...rows])}
    ${players.map((player, p) => reasonsOf(player, tokens, readings[p]!))}`;
}

export interface PlaygroundParts {
  text: string;
  threshold: number;
  /** Asked at each drawing, since a real model may have taken a stand-in's place. */
  players(): readonly Player[];
  /** What to say above the sentences. */
  notice(values: Values): Piece;
}

export function playgroundView({ text, threshold, players, notice }: PlaygroundParts): View {
  return {
    title: "Playground",
    controls: [
      { name: "text", label: "Sentence", kind: "line", value: text },
      { name: "threshold", label: "Threshold", kind: "slider", value: String(threshold) },
    ],
    draw: async (values) => html`${notice(values)}${await drawReadings(players(), values)}`,
  };
}
