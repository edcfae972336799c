/** Tables, marked sentences, figures and live progress. Plotly, jsdom and danfo load only when first needed. */
export { learningCurve } from "./curves.ts";
export type { Figure, FigureOptions } from "./figure.ts";
export { live } from "./live.ts";
export { type Output, show } from "./output.ts";
export {
  type Bar,
  type BarOptions,
  barPlot,
  linePlot,
  type PlotOptions,
  type Point,
  type ScatterOptions,
  scatterPlot,
} from "./plots.ts";
export { markEdits, type MarkOptions } from "./sentences.ts";
export { heatmap, type HeatmapOptions, table, type TableOptions, type TableOutput } from "./table.ts";
export { maskSlurs, setMasking } from "./text.ts";
export { runsFrame } from "./frame.ts";
export { compareOn, resultsFigure, resultsTable, scoreTable } from "./results.ts";
