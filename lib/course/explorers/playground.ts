/** The playground: why this answer, and what if I change the text? */
import { LexnormError } from "../../base/errors.ts";
import type { DatasetChoice } from "../../data/dataset.ts";
import { live } from "../../display/live.ts";
import type { Output } from "../../display/output.ts";
import { asPlain } from "../../display/text.ts";
import { html, type Piece } from "../../display/widget/markup.ts";
import { Offer } from "../../display/widget/offer.ts";
import { MAX_TEXT, type Values } from "../../display/widget/view.ts";
import { widget } from "../../display/widget/widget.ts";
import { Model } from "../../models/model.ts";
import { labelsOf } from "../../systems/edit.ts";
import { type Playable, playerOf, type Seat, seatsFor, unfilled } from "./players.ts";
import { markedUp, playgroundView } from "./playground_view.ts";
import { type LabelChoice, read, tokensFor } from "./reading.ts";

/** What the playground starts with. */
export interface PlaygroundOptions {
  /** The sentence, of up to 500 characters. */
  text?: string;
  /** The least confidence of an edit, from 0 to 1. By default the ranker's own, or 0 with no ranker. */
  threshold?: number;
  /** What the three usual models learn from when none is named; or the reader's own dataset that a run was on. */
  dataset?: DatasetChoice;
}

/** One of a model's best labels for one token. */
export interface PlaygroundRow extends LabelChoice {
  /** The model's name. */
  model: string;
  /** The token's index in the sentence. */
  position: number;
  /** The token. */
  token: string;
  /** Whether the model's training set has the token; undefined if it can't tell. */
  seen?: boolean;
  /** Whether this is the label that the token ends up with. */
  chosen: boolean;
}

function check({ text, threshold = 0 }: PlaygroundOptions): void {
  if (typeof text !== "string" || text.length > MAX_TEXT) {
    throw new LexnormError(`The playground takes a sentence, as a string of up to ${MAX_TEXT} characters.`);
  }
  if (!(threshold >= 0 && threshold <= 1)) throw new LexnormError("A threshold is a number from 0 to 1.");
}

function standInNotice(seats: readonly Seat[]): string {
  const { seats: waiting, datasets } = unfilled(seats);
  if (waiting.length === 0) return "";
  const names = new Intl.ListFormat("en-GB").format(waiting.map(({ name }) => name));
  return `No real model is at hand for ${names}. What you see learned from the sample, not from ${datasets}.`;
}

/**
 * The three best labels of each token by each model, with their probabilities.
 *
 * ```ts
 * const ranker = await trainSystem("ranker", "sample");
 * console.log(table(await playgroundRows({ ranker }, "l shuolder"), { digits: 2 }));
 * ```
 */
export async function playgroundRows(
  models: Readonly<Record<string, Playable>>,
  text: string,
  { threshold, dataset }: Omit<PlaygroundOptions, "text"> = {},
): Promise<PlaygroundRow[]> {
  check({ text, threshold });
  const seats = await live(async (monitor) => {
    const found = await seatsFor(models, dataset, monitor);
    // Rows have no place to say that a model only stands in, so the real one is trained.
    for (const { wanted } of found) await wanted?.train(monitor);
    return found;
  });
  const players = seats.map(playerOf), tokens = tokensFor(players, text), rows: PlaygroundRow[] = [];
  for (const player of players) {
    const { edits, choices } = await read(player, tokens, threshold), labels = labelsOf(tokens, edits);
    rows.push(...tokens.flatMap((token, position) =>
      choices[position]!.map((choice) => ({
        model: player.name,
        position,
        token,
        seen: player.hasSeen(token),
        chosen: choice.label.toLowerCase() === labels[position]!.toLowerCase(),
        ...choice,
      }))
    ));
  }
  return rows;
}

/**
 * A widget that shows several models' edits of a sentence as it is typed. A run has no weights, so a quick model from
 * the sample stands in for it, until the reader takes the offer to train the real one.
 *
 * ```ts
 * const lookup = await trainSystem("lookup", "sample");
 * console.log(await playground({ lookup }, { text: "ee cut his rt thumb" }));
 * ```
 */
export async function playground(
  models: Readonly<Record<string, Playable>> = {},
  { text = "ee hurt his l shuolder on a lad der", dataset, ...options }: PlaygroundOptions = {},
): Promise<Output> {
  check({ text, ...options });
  // A stand-in's learning curve would only be in the way.
  const seats = await live((monitor) =>
    seatsFor(models, dataset, {
      signal: monitor.signal,
      notice: (message) => monitor.notice?.(message),
      progress: (progress) => monitor.progress?.({ ...progress, curve: undefined }),
    })
  );
  const own = seats.map(({ present }) => present instanceof Model && present.info.config.settings.threshold);
  const { threshold = Math.max(0, ...own.map((value) => Number(value) || 0)) } = options;
  const offer = new Offer(`Train on ${unfilled(seats).datasets}`, async (monitor) => {
    for (const { wanted } of seats) await wanted?.train(monitor);
  });
  const notice = (values: Values): Piece =>
    unfilled(seats).seats.length > 0 && html`<p>${standInNotice(seats)}</p>${offer.draw(values)}`;

  const players = seats.map(playerOf),
    tokens = tokensFor(players, text),
    lines = [asPlain(standInNotice(seats))];
  for (const player of players) {
    lines.push(
      `${asPlain(player.name)}: ${markedUp(tokens, (await read(player, tokens, threshold)).edits, 0)}`,
    );
  }
  return widget(playgroundView({ text, threshold, players: () => seats.map(playerOf), notice }), {
    kind: "playground",
    text: lines.join("\n").trim(),
    data: { text: asPlain(text) },
  });
}
