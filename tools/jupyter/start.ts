/** What relay.py runs before the first cell. It must load with no package, as a notebook outside the checkout has none. */
import { pathToFileURL } from "node:url";
import { LexnormError } from "../../lib/base/errors.ts";
import "../../lib/display/kernel.ts";

class ImportError extends Error {
  override name = "ImportError";
}

async function documentedNames(url: string): Promise<string[]> {
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["doc", "--json", url] }).output();
  const { nodes } = JSON.parse(new TextDecoder().decode(stdout));
  return Object.values<{ symbols: { name: string }[] }>(nodes)[0]!.symbols.map(({ name }) => name);
}

const declared = new Map<string, Promise<string[]>>();

/** The names that a TypeScript file exports, with its types, which no longer exist when it runs. */
async function declaredNames(specifier: string): Promise<string[] | undefined> {
  const url = specifier.startsWith(".") ? pathToFileURL(specifier).href : import.meta.resolve(specifier);
  if (!/^file:.*\.m?ts$/.test(url)) return undefined;
  return await declared.getOrInsertComputed(url, documentedNames).catch(() => undefined);
}

async function nearestName(name: string, names: string[]): Promise<string | undefined> {
  const spelling = await import("../../lib/text/edit_distance.ts").catch(() => undefined);
  if (!spelling) return undefined;
  const distance = (other: string): number => spelling.editDistance(name.toLowerCase(), other.toLowerCase());
  return names.filter((other) => distance(other) <= name.length / 3).sort((a, b) =>
    distance(a) - distance(b)
  )[0];
}

/** Deno's kernel makes `undefined` of a name that a module lacks. This refuses it, as a program would. */
async function checkImport(module: object, specifier: string, names: string[]): Promise<void> {
  for (const name of names.filter((name) => !(name in module))) {
    const all = await declaredNames(specifier);
    if (all?.includes(name)) continue;
    const nearest = await nearestName(name, all ?? Object.keys(module));
    const advice = [
      nearest ? ` Did you mean "${nearest}"?` : "",
      !all && /^[A-Z]/.test(name) ? ` If it is a type, import it as \`type ${name}\`.` : "",
    ];
    const what = name === "default" ? "default export" : `export named "${name}"`;
    throw new ImportError(`"${specifier}" has no ${what}.${advice.join("")}`);
  }
}

Object.defineProperty(globalThis, Symbol.for("lexnorm.checkImport"), { value: checkImport });

// Left alone, an error in a timer hangs the kernel for good, and a promise that nobody awaits fails in silence.
addEventListener("error", (event) => {
  event.preventDefault();
  console.error("Uncaught", event.error);
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  const { reason } = event;
  console.error(
    "A call that was not awaited has failed:",
    reason instanceof LexnormError ? reason.message : reason,
  );
});
