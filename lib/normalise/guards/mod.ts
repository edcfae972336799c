/** What every model's edits of raw text must pass. The user's own dictionary is not held to it. */
import { slursIn } from "../../text/slurs.ts";
import { isHarmful, isPartOfSomething } from "./codes.ts";
import { agreeing } from "./grammar.ts";
import { changesNegation } from "./negation.ts";
import { changesQuantity } from "./quantity.ts";
import type { Site } from "./site.ts";

export { fixedSpans } from "./codes.ts";
export { hasOwnCapital } from "./grammar.ts";
export { siteOf } from "./site.ts";

const writesSlur = (from: string, to: string): boolean =>
  slursIn(to).some((slur) => !from.toLowerCase().includes(slur.toLowerCase()));

/** The replacement as it may be written there, or undefined if the edit is held back. */
export function guarded(site: Site, to: string): string | undefined {
  const isHeldBack = isHarmful(site.from, to) || isPartOfSomething(site, to) || changesNegation(site, to) ||
    changesQuantity(site, to) || writesSlur(site.from, to);
  return isHeldBack ? undefined : agreeing(site, to);
}
