import { messageOf } from "../../base/errors.ts";
import type { Monitor, Progress } from "../../base/monitor.ts";
import { stoppable } from "../kernel.ts";
import { formatNumber } from "../table.ts";
import { html, type Markup } from "./markup.ts";
import { button, type Values } from "./view.ts";

/** Long work that a widget does only if asked: a button, then progress and a way to stop, while the widget answers. */
export class Offer {
  #running?: AbortController;
  #progress?: Progress;
  #notice = "";

  constructor(private readonly label: string, private readonly work: (monitor: Monitor) => Promise<void>) {}

  /** Starts or stops the work if its button was pressed, and shows how it stands. */
  draw({ offer: pressed }: Values): Markup {
    if (pressed === "start" && !this.#running) this.#start();
    if (pressed === "stop") this.#running?.abort();
    if (!this.#running) return html`<p>${button(this.label, "offer", "start", "offer")} ${this.#notice}</p>`;
    const { task, done = 0, total = Infinity, unit } = this.#progress ?? {}, known = Number.isFinite(total);
    const count = `${formatNumber(done, 0)}${known ? ` of ${formatNumber(total, 0)}` : ""} ${unit}`;
    return html`<p>${button("Stop", "offer", "stop", "offer")}
      <progress ${known && html`value="${done}" max="${total}"`}></progress>
      ${this.#notice || (task ? `${task}: ${count}` : "Starting")}</p>`;
  }

  #start(): void {
    const own = this.#running = new AbortController();
    this.#progress = undefined;
    this.#notice = "";
    stoppable((interrupted) =>
      this.work({
        signal: AbortSignal.any([own.signal, interrupted]),
        progress: (progress) => void ([this.#progress, this.#notice] = [progress, ""]),
        notice: (message) => void (this.#notice = message),
      })
    ).then(() => "", messageOf).then((outcome) => [this.#running, this.#notice] = [undefined, outcome]);
  }
}
