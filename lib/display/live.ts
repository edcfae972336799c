/** Long work in a notebook: progress with time left, a live learning curve, and a Stop button that keeps the kernel. */
import type { Monitor, Progress } from "../base/monitor.ts";
import { learningCurve } from "./curves.ts";
import type { Figure } from "./figure.ts";
import { stoppable } from "./kernel.ts";
import { type Bundle, inJupyter } from "./output.ts";
import { ProgressBar } from "./progress_bar.ts";
import { asPlain } from "./text.ts";

/** Makes a place in a cell's output, and returns the way to fill it, again and again. */
export type Screen = () => (bundle: Bundle) => Promise<void>;

export const jupyterScreen: Screen = () => {
  const id = crypto.randomUUID();
  let update = false;
  return async (bundle) => {
    await Deno.jupyter.display(bundle, { raw: true, display_id: id, update });
    update = true;
  };
};

/** A frame takes about a tenth of a second to draw, which training should hardly notice. */
const FRAME_MILLISECONDS = 2000;

/** Leaves a message in the cell. */
export function showNotice(message: string, screen: Screen = jupyterScreen): Promise<void> {
  return screen()({ "text/plain": message.split("\n").map(asPlain).join("\n") });
}

/** A monitor that draws. Only the learning curves and the notices remain when it is closed. */
export class LiveMonitor implements Monitor {
  readonly #bar: ProgressBar;
  #plot?: { task: string; draw: ReturnType<Screen>; figure: Figure; time: number; epochsDrawn: number };

  constructor(
    readonly signal: AbortSignal,
    private readonly about?: string,
    private readonly screen = jupyterScreen,
    private readonly now = () => performance.now(),
  ) {
    this.#bar = new ProgressBar(screen(), now);
  }

  notice(message: string): Promise<void> {
    return showNotice(message, this.screen);
  }

  async progress(progress: Progress): Promise<void> {
    await this.#bar.report(progress);
    const { task, curve } = progress;
    if (!curve?.length) return;
    if (this.#plot?.task !== task || curve.length < this.#plot.epochsDrawn) await this.#settlePlot();
    const figure = learningCurve(curve, { title: this.about ? `${task} (${this.about})` : task });
    const plot = this.#plot ??= { task, draw: this.screen(), figure, time: -Infinity, epochsDrawn: 0 };
    plot.figure = figure;
    if (curve.length > plot.epochsDrawn && this.now() - plot.time >= FRAME_MILLISECONDS) {
      // JupyterLab freezes a Plotly output on its first frame, so the frames are SVG.
      await plot.draw({ "image/svg+xml": await figure.svg(), "text/plain": figure.text });
      Object.assign(plot, { time: this.now(), epochsDrawn: curve.length });
    }
  }

  async close(): Promise<void> {
    await this.#bar.clear();
    await this.#settlePlot();
  }

  async #settlePlot(): Promise<void> {
    await this.#plot?.draw(await this.#plot.figure.bundle());
    this.#plot = undefined;
  }
}

/**
 * Runs long work with a monitor that, in a notebook, shows progress and learning curves and obeys the Stop button.
 * Elsewhere the monitor is silent. `about` is added to the title of each curve.
 *
 * ```ts
 * const sample = await live((monitor) => loadDataset("sample", { monitor }));
 * ```
 */
export async function live<T>(
  work: (monitor: Monitor) => Promise<T>,
  { about }: { about?: string } = {},
): Promise<T> {
  if (!inJupyter()) return await work({});
  return await stoppable(async (signal) => {
    const monitor = new LiveMonitor(signal, about);
    try {
      return await work(monitor);
    } finally {
      await monitor.close();
    }
  });
}
