/** What the whole package adds to the guard of each public function. */
import { withPrefix } from "../base/settings.ts";
import { watched } from "../display/watched.ts";
import { EMBEDDINGS } from "../embeddings/registry.ts";
import { POST_PROCESSORS, SYSTEMS } from "../models/registry.ts";
import { guarded, type PublicName, signatureOf } from "./guard.ts";

/** A setting that is given as an option is told where it belongs. */
const SETTINGS = [
  ...SYSTEMS.map(({ settings }) => settings),
  ...EMBEDDINGS.map(({ settings }) => withPrefix("embedding", settings)),
  ...POST_PROCESSORS.map(({ name, settings }) => withPrefix(name, settings)),
].flatMap(Object.keys);

/**
 * The same function, but it warns of an unknown option and refuses an argument of the wrong type. In a notebook, one
 * that takes a monitor shows its progress even when it is given none.
 */
export function checked<F extends (...args: never[]) => unknown>(name: PublicName, work: F): F {
  const { parameters, isAsync } = signatureOf(name);
  const monitored = parameters.findIndex(({ options }) => options?.includes("monitor"));
  const run = isAsync && monitored >= 0 ? watched(work as () => Promise<unknown>, monitored) : work;
  return guarded(name, work, { settings: SETTINGS, run });
}
