/** Progress and Stop for the library's long calls, with no `monitor` given. */
import { type Monitor, throwIfStopped } from "../base/monitor.ts";
import { stoppable } from "./kernel.ts";
import { jupyterScreen, showNotice } from "./live.ts";
import { inJupyter } from "./output.ts";
import { ProgressBar } from "./progress_bar.ts";

/** A call that is over sooner than this shows no bar. */
const QUICK_MILLISECONDS = 500;

/** Unlike `live`, this leaves no learning curve: what a cell keeps must not depend on how long it took. */
function withPassingBar<T>(name: string, work: (monitor: Monitor) => Promise<T>): Promise<T> {
  return stoppable(async (signal) => {
    const bar = new ProgressBar(jupyterScreen(), () => performance.now(), true);
    const timer = setTimeout(() => bar.reveal(`${name || "The call"} is at work`), QUICK_MILLISECONDS);
    try {
      const result = await work({ signal, progress: (progress) => bar.report(progress), notice: showNotice });
      // A loop of calls that are each too short to look at the signal must end too.
      throwIfStopped({ signal });
      return result;
    } finally {
      clearTimeout(timer);
      await bar.clear();
    }
  });
}

/**
 * The same function, but in a notebook it shows its progress and obeys Stop even when it is given no `monitor`.
 * `indexOfOptions` says which of its arguments, counted from 0, is the object that takes a `monitor`.
 */
export function watched<Work extends (...args: never[]) => Promise<unknown>>(
  work: Work,
  indexOfOptions: number,
): Work {
  return new Proxy(work, {
    apply(_, self, args: unknown[]): Promise<unknown> {
      const options = args[indexOfOptions] === undefined ? {} : args[indexOfOptions];
      // Options of the wrong type go through as they are, for the function to refuse.
      if (!inJupyter() || !lacksMonitor(options)) return Reflect.apply(work, self, args);
      return withPassingBar(
        work.name,
        (monitor) =>
          Reflect.apply(work, self, Object.assign([...args], { [indexOfOptions]: { ...options, monitor } })),
      );
    },
  });
}

function lacksMonitor(options: unknown): options is object {
  return Object.prototype.toString.call(options) === "[object Object]" &&
    (options as { monitor?: unknown }).monitor === undefined;
}
