/** What every model's edits of raw text must pass. The user's own dictionary is not held to it. */
import { breaksCode, isHalfOfNegation, isPartOfSomething, isPieceOfWord } from "./codes.ts";
import {
  breaksArticle,
  hasUnit,
  losesPlural,
  losesPossessive,
  withNumber,
  withPossessive,
  withWordClass,
} from "./grammar.ts";
import { changesName } from "./names.ts";
import { changesNegation } from "./negation.ts";
import { changesQuantity } from "./quantity.ts";
import { hasWrongSense } from "./senses.ts";
import type { Check, Guard, Site } from "./site.ts";
import { writesSlur } from "./slurs.ts";
import { changesUnit } from "./units.ts";

export { fixedSpans } from "./codes.ts";
export { hasOwnCapital } from "./grammar.ts";
export { siteOf } from "./site.ts";

const GUARDS: readonly Guard[] = [
  breaksCode,
  isPartOfSomething,
  isHalfOfNegation,
  changesNegation,
  changesQuantity,
  changesUnit,
  changesName,
  hasWrongSense,
  breaksArticle,
  losesPlural,
  losesPossessive,
  writesSlur,
];

/** All that can be said of an edit without its site. */
interface Ruling {
  /** Undefined if the edit is held back everywhere. */
  to?: string;
  checks: Check[];
  hasUnit: boolean;
}

function rulingOn(from: string, to: string): Ruling {
  const verdicts = GUARDS.map((guard) => guard(from, to));
  return {
    to: verdicts.includes(true) ? undefined : withPossessive(from, to),
    checks: [isPieceOfWord, ...verdicts.filter((verdict) => typeof verdict === "function")],
    hasUnit: hasUnit(to),
  };
}

/** A file asks for the same few edits again and again. */
const rulings = new Map<string, Ruling>();
const MAX_RULINGS = 20_000;

/** The replacement as it may be written there, or undefined if the edit is held back. */
export function guarded(site: Site, replacement: string): string | undefined {
  if (rulings.size > MAX_RULINGS) rulings.clear();
  const { to, checks, hasUnit } = rulings.getOrInsertComputed(
    `${site.from}\n${replacement}`,
    // A piece of a string keeps the whole of it in memory, and a copy does not.
    () => rulingOn([...site.from].join(""), replacement),
  );
  if (to === undefined || checks.some((check) => check(site))) return undefined;
  return hasUnit ? withNumber(site, to) : withWordClass(site, to);
}
