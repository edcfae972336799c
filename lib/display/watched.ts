import { live } from "./live.ts";
import { inJupyter } from "./output.ts";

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
      return live((monitor) =>
        Reflect.apply(work, self, Object.assign([...args], { [indexOfOptions]: { ...options, monitor } }))
      );
    },
  });
}

function lacksMonitor(options: unknown): options is object {
  return Object.prototype.toString.call(options) === "[object Object]" &&
    (options as { monitor?: unknown }).monitor === undefined;
}
