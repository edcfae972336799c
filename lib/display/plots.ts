import { LexnormError } from "../base/errors.ts";
import { colourOf, Figure, FIGURE_WIDTH, type FigureOptions } from "./figure.ts";
import { formatNumber } from "./table.ts";
import { asHtml, asPlain } from "./text.ts";
import { LABEL_SIZE, placeLabels, textWidth } from "./word_labels.ts";

/** Jupyter drops a much larger output without a word. */
const MAX_POINTS = 10_000;
const MAX_LABELS = 300;
const MAX_MARKERS = 30;
const SYMBOLS = ["circle", "diamond", "square", "triangle-up", "cross", "x"];
const DASHES = ["solid", "dash", "dot", "dashdot"];

/** A point of a line or of a scatter plot. */
export interface Point {
  /** Along the horizontal axis. */
  x: number;
  /** Along the vertical axis. */
  y: number;
  /** Each group has its own colour, shape and entry in the legend. */
  group?: string;
  /** Written beside the point of a scatter plot. */
  label?: string;
  /** The lower end of an interval for `y`, which a line plot draws. */
  low?: number;
  /** Its upper end. */
  high?: number;
}

/** What every plot with axes takes. */
export interface PlotOptions extends FigureOptions {
  /** What the horizontal axis measures. */
  x: string;
  /** What the vertical axis measures. */
  y: string;
  /** The order of the groups, which take blue, red, green and so on. By default, as they first occur. */
  groups?: readonly string[];
}

/** How a line plot is drawn. */
export interface LineOptions extends PlotOptions {
  /** Which axes are logarithmic. */
  log?: "x" | "y" | "xy";
  /** Where the horizontal axis is marked. By default, at round numbers. */
  ticks?: readonly number[];
}

/** How a scatter plot is drawn. */
export interface ScatterOptions extends PlotOptions {
  /** Pairs of points, by their indexes, to join with a faint line. */
  joins?: readonly (readonly [number, number])[];
  /** What the legend calls those lines. */
  joinsName?: string;
}

function axis(title: string, more: object = {}): object {
  const lines = { gridcolor: "#e8e8e8", linecolor: "#888888", zeroline: false, ticks: "outside" };
  return { title: { text: asHtml(title), standoff: 10 }, automargin: true, ...lines, ...more };
}

function grouped<T extends { group?: string }>(
  items: readonly T[],
  order: readonly string[] = [],
): [string, T[]][] {
  if (items.length > MAX_POINTS) {
    throw new LexnormError(`A figure takes up to ${MAX_POINTS} points, and was given ${items.length}.`);
  }
  const groups = Map.groupBy(items, ({ group = "" }) => group);
  return [...new Set([...order, ...groups.keys()])].map((name) => [name, groups.get(name) ?? []]);
}

function trace(name: string, points: readonly Point[]): object {
  return { type: "scatter", name: asHtml(name), x: points.map(({ x }) => x), y: points.map(({ y }) => y) };
}

const hasIntervals = (points: readonly Point[]): boolean =>
  points.some(({ low, high }) => low !== undefined || high !== undefined);

function whiskers(points: readonly Point[], group: number): object {
  return {
    array: points.map(({ y, high = y }) => high - y),
    arrayminus: points.map(({ y, low = y }) => y - low),
    color: colourOf(group),
    thickness: 1,
  };
}

/** The outline runs along the upper ends and back along the lower ones. */
function band(points: readonly Point[], group: number): object {
  const upper = points.map(({ x, y, high = y }) => ({ x, y: high }));
  const lower = points.map(({ x, y, low = y }) => ({ x, y: low })).reverse();
  const look = { mode: "none", fill: "toself", fillcolor: colourOf(group), opacity: 0.18 };
  return { ...trace("", [...upper, ...lower]), ...look, hoverinfo: "skip", showlegend: false };
}

/**
 * A line through the points of each group. Intervals are whiskers, or a band where there are over 30 points.
 *
 * ```ts
 * const points = [1, 2, 3].map((x) => ({ x, y: 1 / x }));
 * console.log(linePlot(points, { title: "A falling loss", x: "epoch", y: "loss" }));
 * ```
 */
export function linePlot(
  points: readonly Point[],
  options: LineOptions,
): Figure {
  const groups = grouped(points, options.groups);
  const data = groups.map(([name, members], g) => ({
    ...trace(name, members),
    mode: members.length > MAX_MARKERS ? "lines" : "lines+markers",
    line: { color: colourOf(g), dash: DASHES[g % DASHES.length], width: 2 },
    marker: { symbol: SYMBOLS[g % SYMBOLS.length], size: 6 },
    ...hasIntervals(members) && members.length <= MAX_MARKERS && { error_y: whiskers(members, g) },
  }));
  const bands = groups.flatMap(([, members], g) =>
    hasIntervals(members) && members.length > MAX_MARKERS ? [band(members, g)] : []
  );
  const scale = (name: "x" | "y"): object => {
    const values = points.map((point) => point[name]);
    if (options.log?.includes(name)) {
      // Ticks at 1, 2 and 5, or at 1 alone; Plotly's own choice of every digit runs their labels together.
      const positive = values.filter((value) => value > 0),
        ratio = Math.max(...positive) / Math.min(...positive);
      return { type: "log", tickformat: ",~r", ...ratio > 5 && { dtick: ratio > 3000 ? 1 : "D2" } };
    }
    const fewWholeNumbers = values.every(Number.isInteger) && Math.max(...values) - Math.min(...values) < 10;
    return fewWholeNumbers ? { dtick: 1 } : {};
  };
  const ticks = options.ticks &&
    { tickmode: "array", tickvals: options.ticks, ticktext: options.ticks.map(String) };
  const layout = { xaxis: axis(options.x, { ...scale("x"), ...ticks }), yaxis: axis(options.y, scale("y")) };
  return new Figure([...bands, ...data], { ...layout, showlegend: groups.length > 1 }, options);
}

/** The range of the values, with a margin. */
function rangeOf(values: readonly number[]): [number, number] {
  const low = Math.min(...values), high = Math.max(...values), margin = 0.07 * (high - low) || 1;
  return [low - margin, high + margin];
}

/** One trace for all the lines, with a gap after each. */
function joiningLines(points: readonly Point[], { joins = [], joinsName = "" }: ScatterOptions): object[] {
  const stray = joins.flat().find((index) => !points[index]);
  if (stray !== undefined) {
    throw new LexnormError(
      `A join names the point ${stray}, and there are ${points.length}, counted from 0.`,
    );
  }
  if (joins.length === 0) return [];
  const ends = (name: "x" | "y"): (number | null)[] =>
    joins.flatMap(([from, to]) => [points[from]![name], points[to]![name], null]);
  return [{
    type: "scatter",
    mode: "lines",
    name: asHtml(joinsName),
    showlegend: joinsName !== "",
    x: ends("x"),
    y: ends("y"),
    line: { color: colourOf(1), width: 1 },
    opacity: 0.4,
    hoverinfo: "skip",
  }];
}

/** Points, with their labels moved clear of each other. A label that finds no room shows on hovering. */
export function scatterPlot(points: readonly Point[], options: ScatterOptions): Figure {
  const groups = grouped(points, options.groups), labelled = points.filter(({ label }) => label).length;
  const { width = labelled > 30 ? 860 : FIGURE_WIDTH, height = labelled > 30 ? 600 : 420 } = options;
  const data = groups.map(([name, members], g) => ({
    ...trace(name, members),
    mode: "markers",
    text: members.map(({ label = "" }) => asHtml(label)),
    marker: { color: colourOf(g), symbol: SYMBOLS[g % SYMBOLS.length], size: 7 },
  }));

  const margin = { l: 65, r: 20, t: groups.length > 1 ? 70 : 55, b: 55 };
  const area = { width: width - margin.l - margin.r, height: height - margin.t - margin.b };
  const [left, right] = rangeOf(points.map(({ x }) => x)), [bottom, top] = rangeOf(points.map(({ y }) => y));
  const pixels = points.map(({ x, y, label }) => ({
    x: (x - left) / (right - left) * area.width,
    y: (top - y) / (top - bottom) * area.height,
    label: label && labelled <= MAX_LABELS ? asPlain(label) : undefined,
  }));
  const annotations = placeLabels(pixels, area).flatMap((place, i) => {
    if (!place) return [];
    const { x, y, label = "", group = "" } = points[i]!;
    const font = { size: LABEL_SIZE, color: colourOf(groups.findIndex(([name]) => name === group)) };
    const offset = { ax: Math.round(place.x - pixels[i]!.x), ay: Math.round(place.y - pixels[i]!.y) };
    const leader = { arrowhead: 0, arrowwidth: 0.6, arrowcolor: "#999999", standoff: 3, borderpad: 0 };
    return [{ x, y, text: asHtml(label), font, ...offset, ...leader }];
  });

  const fixed = { automargin: false, showgrid: labelled === 0 };
  return new Figure([...data, ...joiningLines(points, options)], {
    margin,
    annotations,
    xaxis: axis(options.x, { ...fixed, range: [left, right] }),
    yaxis: axis(options.y, { ...fixed, range: [bottom, top] }),
    showlegend: groups.length > 1,
    legend: { orientation: "h", x: 1, xanchor: "right", y: 1, yanchor: "bottom" },
  }, { ...options, width, height });
}

/** One bar of a bar plot. */
export interface Bar {
  /** Written beside the axis. */
  label: string;
  /** Its length. */
  value: number;
  /** Bars of one label and different groups lie side by side. */
  group?: string;
  /** The lower end of an interval, drawn as whiskers. */
  low?: number;
  /** Its upper end. */
  high?: number;
}

/** How a bar plot is drawn. */
export interface BarOptions extends Omit<PlotOptions, "y"> {
  /** What the labels are, where that isn't plain. */
  y?: string;
  /** Decimal places of the value written on each bar; 3 by default, or none for whole numbers. */
  digits?: number;
}

/** The share of a label's row that Plotly fills with its bars. */
const BARS_SHARE = 0.8;

/** A range that leaves room, in a plot `width` pixels wide, for the value written beyond each bar and its whisker. */
function rangeWithValues(bars: readonly Bar[], digits: number, width: number): [number, number] {
  const ends = bars.flatMap(({ value, low = value, high = value }) => [low, high]).filter(Number.isFinite);
  const low = Math.min(0, ...ends), high = Math.max(0, ...ends);
  const roomFor = (value: number): number => textWidth(formatNumber(value, digits)) + 8;
  const before = low < 0 ? roomFor(low) : 0, after = roomFor(high);
  const perPixel = (high - low || 1) / Math.max(50, width - before - after);
  return [low - before * perPixel, high + after * perPixel];
}

/** A bar's value, written past its whisker. Plotly's own text would lie on the whisker, or shrink to fit the bar. */
function valueBeyond({ value, low = value, high = value }: Bar, y: number, digits: number): object {
  const place = value < 0 ? { x: low, xanchor: "right" } : { x: high, xanchor: "left" };
  return { ...place, y, text: formatNumber(value, digits), showarrow: false, font: { size: 11 } };
}

/**
 * Horizontal bars, so that their labels stay readable, each with its value. `x` says what the values are.
 *
 * ```ts
 * console.log(barPlot([{ label: "ee", value: 751 }], { title: "Changes", x: "occurrences" }));
 * ```
 */
export function barPlot(bars: readonly Bar[], options: BarOptions): Figure {
  const groups = grouped(bars, options.groups), labels = [...new Set(bars.map(({ label }) => label))];
  const digits = options.digits ?? (bars.every(({ value }) => Number.isInteger(value)) ? 0 : 3);
  const hasWhiskers = bars.some(({ high }) => high !== undefined);
  const data = groups.map(([name, members], g) => ({
    type: "bar",
    orientation: "h",
    name: asHtml(name),
    x: members.map(({ value }) => value),
    // Bars go by position, since two labels may look the same once masked.
    y: members.map(({ label }) => labels.indexOf(label)),
    ...!hasWhiskers &&
      { text: members.map(({ value }) => formatNumber(value, digits)), textposition: "outside" },
    textangle: 0,
    cliponaxis: false,
    hoverinfo: "x+name",
    marker: { color: colourOf(g) },
    error_x: {
      visible: members.some(({ high }) => high !== undefined),
      array: members.map(({ value, high = value }) => high - value),
      arrayminus: members.map(({ value, low = value }) => value - low),
      color: "#222222",
      thickness: 1,
    },
  }));
  const drawn = groups.map(([, members]) => members).filter(({ length }) => length > 0);
  const annotations = drawn.flatMap((members, g) =>
    members.filter(({ value }) => hasWhiskers && Number.isFinite(value)).map((bar) =>
      valueBeyond(bar, labels.indexOf(bar.label) + BARS_SHARE * ((g + 0.5) / drawn.length - 0.5), digits)
    )
  );
  const ticks = { tickvals: labels.map((_, i) => i), ticktext: labels.map(asHtml) };
  const left = Math.round(Math.max(0, ...labels.map(textWidth))) + (options.y ? 50 : 20);
  const legend = groups.length > 1 ? Math.max(...groups.map(([name]) => textWidth(name))) + 60 : 0;
  const room = (options.width ?? FIGURE_WIDTH) - left - Math.max(50, legend);
  const { height = Math.max(220, 120 + labels.length * (8 + 17 * groups.length)) } = options;
  return new Figure(data, {
    margin: { l: left, r: 50, t: 55, b: 55 },
    annotations,
    xaxis: axis(options.x, { range: rangeWithValues(bars, digits, room) }),
    yaxis: axis(options.y ?? "", { ...ticks, range: [labels.length - 0.5, -0.5], showgrid: false }),
    showlegend: groups.length > 1,
  }, { ...options, height });
}
