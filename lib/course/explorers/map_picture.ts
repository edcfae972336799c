/** The embedding map as SVG. Its text takes the colour of the page's. */
import { html, Markup } from "../../display/widget/markup.ts";
import { LABEL_SIZE, placeLabels } from "../../display/word_labels.ts";
import { asPlain } from "../../display/text.ts";
import type { WordPoint } from "../../embeddings/projection.ts";

const MARGIN = 24, CORRECT = "#2f8fd8", ERRONEOUS = "#e0651a";

export interface Spotlight {
  /** The index of the word that was searched for, if it is on the map. */
  chosen?: number;
  /** The indexes of its neighbours. */
  near: readonly number[];
}

/** The index of a point's correction, or -1. */
export function correctionOf(points: readonly WordPoint[], { correction }: WordPoint): number {
  return points.findIndex(({ word, erroneous }) => !erroneous && word === correction);
}

/** Fits values into a length, with a margin at each end. */
function fitted(values: readonly number[], length: number): number[] {
  const least = Math.min(...values), spread = Math.max(...values) - least || 1;
  return values.map((value) => Math.round(MARGIN + (value - least) / spread * (length - 2 * MARGIN)));
}

/** A narrow picture is taller, so that its words keep their size. */
export function mapPicture(points: readonly WordPoint[], width: number, { chosen, near }: Spotlight): Markup {
  const height = width < 500 ? 600 : 500;
  const xs = fitted(points.map(({ x }) => x), width), ys = fitted(points.map(({ y }) => -y), height);
  const labels = placeLabels(points.map(({ word }, i) => ({ x: xs[i]!, y: ys[i]!, label: asPlain(word) })), {
    width,
    height,
  });
  const pairs = points.map((point, i) => [i, correctionOf(points, point)] as const).filter(([, j]) => j >= 0);
  const lit = new Set(
    [...near, ...pairs.filter((pair) => pair.includes(chosen!)).flat(), chosen ?? []].flat(),
  );
  const line = (i: number, x: number, y: number, style: Markup): Markup =>
    html`<line x1="${xs[i]}" y1="${ys[i]}" x2="${x}" y2="${y}" ${style}></line>`;

  const joins = pairs.map(([i, j]) => {
    const opacity = lit.size === 0 ? 0.35 : chosen === i || chosen === j ? 1 : 0.1;
    return line(i, xs[j]!, ys[j]!, html`stroke="${ERRONEOUS}" opacity="${opacity}"`);
  });
  const spokes = chosen !== undefined &&
    near.map((j) => line(chosen, xs[j]!, ys[j]!, html`stroke="currentColor" stroke-dasharray="2 3"`));
  const words = points.map(({ word, erroneous }, i) => {
    const [x, y] = [xs[i]!, ys[i]!], place = labels[i];
    const dot = erroneous
      ? html`<path d="M${x} ${y - 5}l5 5-5 5-5-5z" fill="${ERRONEOUS}"></path>`
      : html`<circle cx="${x}" cy="${y}" r="4" fill="${CORRECT}"></circle>`;
    const [left, top] = [Math.round(place?.x ?? x), Math.round(place?.y ?? y)];
    const edge = place && {
      x: Math.round(Math.max(left - place.width / 2, Math.min(x, left + place.width / 2))),
      y: Math.max(top - 6, Math.min(y, top + 6)),
    };
    const leader = edge && Math.hypot(edge.x - x, edge.y - y) > 10 &&
      line(i, edge.x, edge.y, html`stroke="currentColor" stroke-width="0.4"`);
    return html`<g data-name="word" data-value="${word}" opacity="${lit.size === 0 || lit.has(i) ? 1 : 0.45}">
      ${leader}${dot}<text x="${left}" y="${top + 4}" font-weight="${
      lit.has(i) ? 700 : 400
    }">${word}</text></g>`;
  });
  return html`
    <svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"
      viewBox="0 0 ${width} ${height}"
      role="img" aria-label="A map of ${points.length} words" font-family="Arial, Liberation Sans, sans-serif"
      font-size="${LABEL_SIZE}" text-anchor="middle" fill="currentColor">${joins}${spokes}${words}</svg>
  `;
}

/** JupyterLab drops SVG from a notebook that it doesn't trust, but keeps an image. */
export function asImage(picture: Markup, description: string): Markup {
  const onWhite = picture.source.replace("<svg ", '<svg style="color:#222;background:white" ');
  const bytes = new TextEncoder().encode(onWhite.trim()).toBase64();
  return html`<img alt="${description}" src="data:image/svg+xml;base64,${new Markup(bytes)}">`;
}
