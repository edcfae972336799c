/** One line in a cell that says how far long work has come, and how long is left. */
import type { Progress } from "../base/monitor.ts";
import { type Bundle, HtmlOutput } from "./output.ts";
import { formatNumber } from "./table.ts";
import { asHtml, asPlain } from "./text.ts";

const REDRAW_MILLISECONDS = 250;

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/**
 * A kernel that dies or restarts can't take its bar away, and a notebook may be saved while one shows. So what is
 * sent says that the work has gone, and this script draws the bar in its place only for as long as the cell runs
 * (JupyterLab's prompt is then `[*]`) or the report is fresh.
 */
const WHILE_RUNNING = `(place, bar, sent) => {
  const still = place.innerHTML, prompt = place.closest(".jp-Cell")?.querySelector(".jp-InputPrompt");
  const isRunning = () => !prompt || prompt.textContent.includes("*") || Math.abs(Date.now() - sent) < 2000;
  if (!isRunning()) return;
  place.innerHTML = bar;
  const timer = setInterval(() => {
    if (place.isConnected && isRunning()) return;
    clearInterval(timer);
    place.innerHTML = still;
  }, 500);
}`;

function barBundle(reached: string, left: string, share?: number): Promise<Bundle> {
  const bar = `<progress${share === undefined ? "" : ` value="${share}"`}></progress> ${
    asHtml(reached + left)
  }`;
  const literal = JSON.stringify(bar).replaceAll("<", "\\u003c");
  const html = `<div><i>No longer updated. The last report was “${asHtml(reached)}”.</i></div>` +
    `<script>(${WHILE_RUNNING})(document.currentScript.previousElementSibling, ${literal}, ${Date.now()})</script>`;
  return new HtmlOutput(asPlain(reached + left), html).bundle();
}

export class ProgressBar {
  /** When each running task was first heard of, and how far it had come: a resumed one doesn't start at 0. */
  readonly #starts = new Map<string, { time: number; done: number }>();
  #latest?: () => Promise<Bundle>;
  #drawnAt?: number;

  /** A bar that is `hidden` takes reports, but shows nothing until it is revealed. */
  constructor(
    private readonly draw: (bundle: Bundle) => Promise<void>,
    private readonly now: () => number,
    private hidden = false,
  ) {}

  async report({ task, done, total, unit }: Progress): Promise<void> {
    const time = this.now(), start = this.#starts.getOrInsert(task, { time, done });
    if (done >= total) this.#starts.delete(task);
    const seconds = (time - start.time) / 1000 / (done - start.done) * (total - done);
    const left = seconds > 0 && Number.isFinite(seconds) ? `, about ${duration(seconds)} left` : "";
    const isBounded = Number.isFinite(total) && total > 0;
    const outOf = isBounded ? ` of ${formatNumber(total, 0)}` : "";
    const reached = `${task}: ${formatNumber(done, 0)}${outOf} ${unit}`;
    this.#latest = () => barBundle(reached, left, isBounded ? done / total : undefined);
    if (this.hidden || time - (this.#drawnAt ?? -Infinity) < REDRAW_MILLISECONDS) return;
    this.#drawnAt = time;
    await this.draw(await this.#latest());
  }

  /** Shows the latest report, or `otherwise` if there has been none. */
  async reveal(otherwise: string): Promise<void> {
    this.hidden = false;
    this.#drawnAt = this.now();
    await this.draw(await (this.#latest?.() ?? barBundle(otherwise, "")));
  }

  async clear(): Promise<void> {
    this.hidden = true;
    if (this.#drawnAt !== undefined) await this.draw({ "text/plain": "" });
  }
}
