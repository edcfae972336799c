/** Telling a caller of an option that nothing reads. */
import { distance } from "fastest-levenshtein";

/** What has just been said, so that a loop says it once. */
const said = new Set<string>();

function warn(message: string): void {
  if (said.has(message)) return;
  said.add(message);
  queueMicrotask(() => said.delete(message));
  console.warn(message);
}

/** The name that was probably meant: the same but for its capitals, or a slip or two away. */
export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const slips = (name: string): number => distance(typed.toLowerCase(), name.toLowerCase());
  const allowed = typed.length > 4 ? 2 : 1;
  return names.filter((name) => slips(name) <= allowed).sort((a, b) => slips(a) - slips(b))[0];
}

/**
 * Warns of each key of `options` that is not `known`, with what was probably meant. The call goes on without it.
 * `nested` has the keys that belong one level down, such as `{ settings: ["epochs"] }`.
 */
export function checkOptions(
  caller: string,
  options: object | undefined,
  known: readonly string[],
  nested: Readonly<Record<string, readonly string[]>> = {},
): void {
  for (const [key, value] of Object.entries(options ?? {})) {
    if (value === undefined || known.includes(key)) continue;
    const places = new Map([
      ...Object.entries(nested).flatMap(([option, names]) =>
        names.map((name) => [name, `${option}: { ${/\W/.test(name) ? `"${name}"` : name}: ... }`] as const)
      ),
      ...known.map((name) => [name, name] as const),
    ]);
    // `frozen` is the end of `embedding.frozen`.
    const meant = nearestName(key, [...places.keys()]) ??
      [...places.keys()].find((name) => name.endsWith(`.${key}`));
    const advice = meant ? `Did you mean ${places.get(meant)}?` : `Its options are ${known.join(", ")}.`;
    warn(`warning: ${caller} has no option ${JSON.stringify(key)}, and ignores it. ${advice}`);
  }
}
