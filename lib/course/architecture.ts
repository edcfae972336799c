import { LexnormError } from "../base/errors.ts";
import { isChange } from "../data/convention.ts";
import type { LabelledDocument } from "../data/document.ts";
import { colourOf, Figure } from "../display/figure.ts";
import { asHtml } from "../display/text.ts";

const MAX_TOKENS = 8;
const HALF_HEIGHT = 0.24, HALF_WIDTH = 0.36;

/** From the bottom up, one unit apart; the tokens lie at height 0. */
const LAYERS = [
  { name: "embedding", recurrent: false, fill: "#eeeeee" },
  { name: "Bi-GRU layer 1", recurrent: true, fill: "#d5e9f5" },
  { name: "Bi-GRU layer 2", recurrent: true, fill: "#d5e9f5" },
  { name: "linear, softmax", recurrent: false, fill: "#eeeeee" },
];

function words(x: number, y: number, text: string, more: object = {}): object {
  return { x, y, text, showarrow: false, font: { size: 13 }, ...more };
}

function arrow([ax, ay]: [number, number], [x, y]: [number, number], arrowcolor = "#666666"): object {
  return { ax, ay, x, y, axref: "x", ayref: "y", text: "", arrowhead: 2, arrowwidth: 1.2, arrowcolor };
}

/** The paper's Figure 1: the word-level model, reading the given document. */
export function architectureFigure({ tokens, labels }: LabelledDocument): Figure {
  if (tokens.length > MAX_TOKENS) throw new LexnormError(`Figure 1 has room for ${MAX_TOKENS} tokens.`);
  const top = LAYERS.length + 1, shapes: object[] = [];
  const annotations = ["tokens", ...LAYERS.map(({ name }) => name), "labels"].map((name, y) =>
    words(-0.55, y, name, { xanchor: "right" })
  );
  tokens.forEach((token, x) => {
    const changed = isChange(token, labels[x]!, "lower");
    const font = { size: 15, color: changed ? colourOf(1) : "#222222" };
    annotations.push(words(x, 0, asHtml(token), { font }));
    annotations.push(words(x, top, asHtml(changed ? labels[x] || "∅" : "<SELF>"), { font }));
    for (let y = 0; y < top; y++) annotations.push(arrow([x, y + HALF_HEIGHT], [x, y + 1 - HALF_HEIGHT]));
    LAYERS.forEach(({ recurrent, fill }, layer) => {
      const y = layer + 1;
      const corners = { x0: x - HALF_WIDTH, x1: x + HALF_WIDTH, y0: y - HALF_HEIGHT, y1: y + HALF_HEIGHT };
      shapes.push({ type: "rect", ...corners, fillcolor: fill, line: { color: "#666666", width: 1 } });
      annotations.push(words(x, y, recurrent ? "2 GRUs" : layer === 0 ? "vector" : "scores"));
      if (!recurrent || x === 0) return;
      const [left, right] = [x - 1 + HALF_WIDTH, x - HALF_WIDTH];
      annotations.push(arrow([left, y + 0.1], [right, y + 0.1], colourOf(0)));
      annotations.push(arrow([right, y - 0.1], [left, y - 0.1], colourOf(0)));
    });
  });
  const hidden = { visible: false, fixedrange: true };
  return new Figure([], {
    shapes,
    annotations,
    margin: { l: 115, r: 10, t: 45, b: 10 },
    xaxis: { ...hidden, range: [-0.56, tokens.length - 0.5] },
    yaxis: { ...hidden, range: [-0.3, top + 0.3] },
  }, {
    title: "Figure 1: the word-level model",
    width: Math.max(320, 125 + 115 * tokens.length),
    height: 400,
  });
}
