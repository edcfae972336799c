/** How the embedding map looks, in the lab and in the static course. */
import { chunks, mean } from "../../base/collections.ts";
import { asPlain } from "../../display/text.ts";
import { html, joined, type Markup, type Piece } from "../../display/widget/markup.ts";
import { button, type Values, type View } from "../../display/widget/view.ts";
import type { WordPoint } from "../../embeddings/projection.ts";
import { asImage, correctionOf, mapPicture, type Spotlight } from "./map_picture.ts";

const NEIGHBOURS = 5, SUGGESTIONS = 8, STILL_WIDTH = 720;

/** One embedding's points. */
export interface WordMap {
  name: string;
  after: readonly WordPoint[];
  /** Absent where training left the vectors as they were, or they are not known. */
  before?: readonly WordPoint[];
}

export interface Neighbour {
  index: number;
  /** Undefined in an older record, whose neighbours are those on the page. */
  cosine?: number;
}

export interface MapParts {
  maps: readonly WordMap[];
  /** What is searched for at first. */
  word: string;
  /** For a word that is not on a map: its neighbours there, by a live model, or else what to say. */
  beyond?(map: number, word: string, values: Values): Promise<Neighbour[] | Markup>;
}

export function neighboursOf(points: readonly WordPoint[], i: number): Neighbour[] {
  const { x, y, near } = points[i]!;
  if (near) {
    return chunks(near, 2).map(([index, hundredths]) => ({ index: index!, cosine: hundredths! / 100 }));
  }
  return points.map((other, index) => ({ index, distance: Math.hypot(other.x - x, other.y - y) }))
    .filter(({ index }) => index !== i).sort((a, b) => a.distance - b.distance).slice(0, NEIGHBOURS)
    .map(({ index }) => ({ index }));
}

export function summaryOf(points: readonly WordPoint[]): string {
  const errors = [...points.entries()].filter(([, { cosine }]) => cosine !== undefined);
  if (errors.length === 0) return "This record has no pairs of an error and its correction.";
  const found = errors.filter(([i, point]) =>
    neighboursOf(points, i).some(({ index }) => index === correctionOf(points, point))
  );
  return `${found.length} of ${errors.length} errors have their correction among their five nearest words. ` +
    `The mean cosine of an error and its correction is ${
      twoPlaces(mean(errors.map(([, each]) => each.cosine!)))
    }.`;
}

const twoPlaces = (value: number): string => value.toFixed(2).replace("-0.00", "0.00");

function wordButton(word: string, cosine?: number): Markup {
  return button(html`${word} <small>${cosine !== undefined && twoPlaces(cosine)}</small>`, "word", word);
}

function nearestLine(points: readonly WordPoint[], near: readonly Neighbour[]): Markup {
  return html`<p>Nearest ${near[0]?.cosine === undefined ? "on the page" : "of the map's words, by cosine"}:
    ${joined(near.map(({ index, cosine }) => wordButton(points[index]!.word, cosine)))}</p>`;
}

function aboutWord(points: readonly WordPoint[], i: number): Markup {
  const { word, erroneous, correction, cosine } = points[i]!;
  const errors = points.filter((point) => correctionOf(points, point) === i);
  return html`<p><b>${word}</b> is ${erroneous ? "an error" : "correct"}.
    ${correction && html`Its correction: ${wordButton(correction, cosine)}`}
    ${
    errors.length > 0 &&
    html`It corrects: ${joined(errors.map((each) => wordButton(each.word, each.cosine)))}`
  }</p>
    ${nearestLine(points, neighboursOf(points, i))}`;
}

async function search(
  points: readonly WordPoint[],
  typed: string,
  beyond: () => Promise<Neighbour[] | Markup> | undefined,
): Promise<[Piece, Spotlight]> {
  if (!typed) return [html`<p>Search for a word, or click one.</p>`, { near: [] }];
  // A masked word's button sends it masked.
  const chosen = [typed, typed.toLowerCase()]
    .map((form) => points.findIndex(({ word }) => word === form || asPlain(word) === form)).find((i) =>
      i >= 0
    );
  const indexes = (near: readonly Neighbour[]): number[] => near.map(({ index }) => index);
  if (chosen !== undefined) {
    return [aboutWord(points, chosen), { chosen, near: indexes(neighboursOf(points, chosen)) }];
  }
  const alike = points.filter(({ word }) => word.toLowerCase().includes(typed.toLowerCase())).slice(
    0,
    SUGGESTIONS,
  );
  const absent = html`<p><b>${typed}</b> is not among the map's ${points.length} words.
    ${joined(alike.map(({ word }) => wordButton(word)))}</p>`;
  const more = await beyond();
  if (Array.isArray(more)) return [[absent, nearestLine(points, more)], { near: indexes(more) }];
  return [[absent, more], { near: [] }];
}

export function mapView({ maps, word, beyond }: MapParts): View {
  const draw = async (values: Values, isStill: boolean): Promise<Markup> => {
    const index = maps[Number(values.map)] ? Number(values.map) : 0, { name, before, after } = maps[index]!;
    const earlier = values.when === "before" && before,
      points = earlier || after,
      typed = values.word?.trim() ?? "";
    const [found, spotlight] = await search(
      points,
      typed,
      () => earlier ? undefined : beyond?.(index, typed, values),
    );
    const width = Math.max(240, Math.min(Number(values.width) || STILL_WIDTH, 1000));
    const picture = mapPicture(points, width, spotlight);
    return html`<p><b>${name}, ${earlier ? "before" : "after"} training.</b>
      ${values.when === "before" && !before && "These vectors were frozen, or their start is not known."}
      ${summaryOf(points)}</p>${found}${isStill ? asImage(picture, `A map of ${name}'s vectors`) : picture}
      <p><small>t-SNE of the vectors. A dot is a correct word, and a diamond an error. A solid line joins an error to
      its correction, and dotted lines lead to a word's neighbours.</small></p>`;
  };
  return {
    title: "Embedding map",
    controls: [
      { name: "word", label: "Word", kind: "text", value: word },
      {
        name: "map",
        label: "Embedding",
        kind: "choice",
        options: maps.map(({ name }, i) => [String(i), name]),
      },
      {
        name: "when",
        label: "Training",
        kind: "choice",
        options: [["after", "after"], ["before", "before"]],
      },
    ],
    draw: (values) => draw(values, false),
    still: (values) => draw(values, true),
  };
}
