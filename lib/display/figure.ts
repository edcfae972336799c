import { Output } from "./output.ts";
import { asHtml, asPlain } from "./text.ts";
import { linesWithin } from "./word_labels.ts";

/** A Plotly figure. Its text has been through `asHtml`. */
export interface FigureSpec {
  /** Its traces. */
  data: object[];
  /** Its size, axes and the rest. */
  layout: { width: number; height: number; [key: string]: unknown };
}

/** What every figure takes. */
export interface FigureOptions {
  /** Written above it, on as many lines as it needs. */
  title: string;
  /** In pixels. */
  width?: number;
  /** In pixels. */
  height?: number;
}

/** Okabe and Ito's colours, which colour-blind readers can tell apart. Blue and red come first. */
const COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#B87F00", "#56B4E9", "#000000", "#777777"];

export function colourOf(index: number): string {
  return COLOURS[index % COLOURS.length]!;
}

export const FIGURE_WIDTH = 720;
const TITLE_SIZE = 15, TITLE_LINE = 20;

interface Layout {
  margin?: { l: number; r: number; t: number; b: number };
  [key: string]: unknown;
}

const CONFIG = { showSendToCloud: false, displaylogo: false, typesetMath: false };

/** Interactive in JupyterLab, and a picture in any other viewer. Plotly is loaded when the first one is drawn. */
export class Figure extends Output {
  /** What Plotly draws. */
  readonly spec: FigureSpec;

  /** Every figure is dark on white, so that it reads the same on a dark theme. */
  constructor(data: object[], layout: Layout, { title, width = FIGURE_WIDTH, height = 380 }: FigureOptions) {
    super(`Figure: ${asPlain(title)}`, async () => ({
      "application/vnd.plotly.v1+json": { ...this.spec, config: CONFIG },
      "image/png": (await this.png()).toBase64(),
    }));
    const lines = linesWithin(title, width - 24, TITLE_SIZE), extra = (lines.length - 1) * TITLE_LINE;
    const { margin = { l: 65, r: 20, t: 55, b: 55 } } = layout;
    const common = {
      width,
      height: height + extra,
      title: {
        text: lines.map(asHtml).join("<br>"),
        x: 0,
        xref: "container",
        xanchor: "left",
        y: 1 - 30 / (height + extra),
        pad: { l: 12 },
        font: { size: TITLE_SIZE },
      },
      font: { family: "Arial, Liberation Sans, DejaVu Sans, sans-serif", size: 12, color: "#222222" },
      paper_bgcolor: "white",
      plot_bgcolor: "white",
    };
    this.spec = { data, layout: { ...common, ...layout, margin: { ...margin, t: margin.t + extra } } };
  }

  /** The figure as SVG, the same each time on one machine. */
  async svg(): Promise<string> {
    return (await import("./render.ts")).renderSvg(this.spec);
  }

  /** `zoom` multiplies the width and the height. */
  async png(zoom = 1): Promise<Uint8Array> {
    return (await import("./render.ts")).renderPng(await this.svg(), zoom);
  }
}
