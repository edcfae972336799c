/** Finds a place for each point's label where it covers no other. All lengths are in pixels. */

export const LABEL_SIZE = 12;
const POINT_RADIUS = 4, DIRECTIONS = 16, RING_STEP = 7, RINGS = 40;

/** A rectangle by its centre and its size. */
export interface Place {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function overlap(a: Place, b: Place): boolean {
  return Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;
}

/** A little more than the text's width in Arial. */
export function textWidth(text: string): number {
  const share = (letter: string): number =>
    /[fijlrt.,:;'!/ ]/.test(letter) ? 0.33 : /[a-ln-vx-z\d]/.test(letter) ? 0.57 : 0.87;
  return [...text].reduce((width, letter) => width + share(letter) * LABEL_SIZE, 4);
}

/** The text as lines of at most `width`, broken at spaces. `size` is the font's. */
export function linesWithin(text: string, width: number, size: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer) * size / LABEL_SIZE <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** The places round a point, nearest first. */
function* placesAround(x: number, y: number, width: number, height: number): Generator<Place> {
  for (let ring = 0; ring < RINGS; ring++) {
    const gap = POINT_RADIUS + 1 + ring * RING_STEP;
    for (let turn = 0; turn < DIRECTIONS; turn++) {
      // Right, above, left and below come before the directions between them.
      const angle = 2 * Math.PI * (turn % 4 / 4 + Math.floor(turn / 4) / DIRECTIONS);
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)], toEdge = Math.max(Math.abs(cos), Math.abs(sin));
      yield {
        x: x + cos / toEdge * (width / 2 + gap),
        y: y - sin / toEdge * (height / 2 + gap),
        width,
        height,
      };
    }
  }
}

/** For each point, the nearest free place inside the area; undefined if it has no label or there is no room. */
export function placeLabels(
  points: readonly { x: number; y: number; label?: string }[],
  area: { width: number; height: number },
): (Place | undefined)[] {
  const taken: Place[] = points.map(({ x, y }) => ({
    x,
    y,
    width: 2 * POINT_RADIUS,
    height: 2 * POINT_RADIUS,
  }));
  const isFree = (place: Place): boolean =>
    Math.abs(place.x - area.width / 2) <= (area.width - place.width) / 2 &&
    Math.abs(place.y - area.height / 2) <= (area.height - place.height) / 2 &&
    !taken.some((other) => overlap(place, other));
  return points.map(({ x, y, label }) => {
    const place = label ? placesAround(x, y, textWidth(label), LABEL_SIZE + 2).find(isFree) : undefined;
    if (place) taken.push(place);
    return place;
  });
}
