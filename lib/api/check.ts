/** What stands between a caller and each public function. */
import { callChecked, type Parameter } from "../base/arguments.ts";
import { checkOptions } from "../base/options.ts";
import { withPrefix } from "../base/settings.ts";
import { watched } from "../display/watched.ts";
import { EMBEDDINGS } from "../embeddings/registry.ts";
import { POST_PROCESSORS, SYSTEMS } from "../models/registry.ts";
import signatures from "./signatures.json" with { type: "json" };

/** A public function's parameters, as `deno task api` reads them off its types. */
export interface Signature {
  /** `options` has the keys that a parameter of options may hold. */
  parameters: (Parameter & { options?: string[] })[];
  isAsync?: boolean;
}

/** A setting that is given as an option is told where it belongs. */
const SETTINGS = [
  ...SYSTEMS.map(({ settings }) => settings),
  ...EMBEDDINGS.map(({ settings }) => withPrefix("embedding", settings)),
  ...POST_PROCESSORS.map(({ name, settings }) => withPrefix(name, settings)),
].flatMap(Object.keys);

function warnOfUnknown(name: string, value: unknown, known: readonly string[]): void {
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return;
  // A model's whole convention may stand where only its `case` is read.
  const given = known.includes("case") ? { ...value, placeholders: undefined } : value;
  checkOptions(name, given, known, known.includes("settings") ? { settings: SETTINGS } : {});
}

/**
 * The same function, but it warns of an unknown option and refuses an argument of the wrong type. In a notebook, one
 * that takes a monitor shows its progress even when it is given none.
 */
export function checked<F extends (...args: never[]) => unknown>(name: keyof typeof signatures, work: F): F {
  const { parameters, isAsync } = signatures[name] as Signature;
  const monitored = parameters.findIndex(({ options }) => options?.includes("monitor"));
  const shown = isAsync && monitored >= 0 ? watched(work as () => Promise<unknown>, monitored) : work;
  return new Proxy(work, {
    apply(_, self, args: unknown[]): unknown {
      parameters.forEach(({ options }, i) => options && warnOfUnknown(name, args[i], options));
      const call = (): unknown => callChecked(name, parameters, args, () => Reflect.apply(shown, self, args));
      return isAsync ? Promise.try(call) : call();
    },
  });
}
