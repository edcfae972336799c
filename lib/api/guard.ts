/** What stands between a caller and a public function, in both packages. This runs anywhere. */
import { callChecked, type Parameter } from "../base/arguments.ts";
import { checkOptions } from "../base/options.ts";
import signatures from "./signatures.json" with { type: "json" };

/** A public function's parameters, as `deno task api` reads them off its types. */
export interface Signature {
  /** `options` has the keys that a parameter of options may hold. */
  parameters: (Parameter & { options?: string[] })[];
  isAsync?: boolean;
}

/** The name of a function that `lexnorm` exports. */
export type PublicName = keyof typeof signatures;

/** The signature of a public function. */
export function signatureOf(name: PublicName): Signature {
  return signatures[name] as Signature;
}

function warnOfUnknown(
  name: string,
  value: unknown,
  known: readonly string[],
  settings: readonly string[],
): void {
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return;
  // A model's whole convention may stand where only its `case` is read.
  const given = known.includes("case") ? { ...value, placeholders: undefined } : value;
  checkOptions(name, given, known, known.includes("settings") ? { settings } : {});
}

/**
 * The same function, but it warns of an unknown option and refuses an argument of the wrong type. One of `settings`
 * that is given as an option is told where it belongs. `run` is called in the function's place.
 */
export function guarded<F extends (...args: never[]) => unknown>(
  name: PublicName,
  work: F,
  { settings = [], run = work }: { settings?: readonly string[]; run?: (...args: never[]) => unknown } = {},
): F {
  const { parameters, isAsync } = signatureOf(name);
  return new Proxy(work, {
    apply(_, self, args: unknown[]): unknown {
      parameters.forEach(({ options }, i) => options && warnOfUnknown(name, args[i], options, settings));
      const call = (): unknown => callChecked(name, parameters, args, () => Reflect.apply(run, self, args));
      return isAsync ? Promise.try(call) : call();
    },
  });
}
