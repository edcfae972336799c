/**
 * A short name for a reader's own part that changes with any edit of it: of its functions, of the helpers that they
 * call, and of the constants and tables that they read. Comments and layout don't count. What a function reads from a
 * file or the network as it runs can't be seen; the part's `version` is for that.
 */
import { createHash } from "node:crypto";
import { type Node, parse } from "acorn";
import { analyze } from "eslint-scope";
import { isTensorFlow } from "../../engine/tf.ts";
import { inspect } from "./inspect.ts";

const LIBRARY = new URL("../..", import.meta.url).href;
const LAYOUT = ["start", "end", "range", "raw"];

/** Code that is not the reader's counts by its name alone, so that an upgrade leaves their runs where they are. */
function isLibrary(address: string): boolean {
  return address.startsWith(LIBRARY) ||
    /^(ext|node):|\/node_modules\//.test(address);
}

/** A function's syntax tree. A method's source is valid only inside an object. */
function treeOf(source: string): Node {
  const options = {
    ecmaVersion: "latest",
    ranges: true,
    checkPrivateFields: false,
    allowImportExportEverywhere: true,
  } as const;
  try {
    return parse(`(${source})`, options);
  } catch {
    return parse(`({${source}})`, options);
  }
}

/** The variables from outside that a function reads. One that it writes to, such as a counter or a memo, is no input. */
function inputsOf(tree: Node, source: string): string[] {
  const { through } = analyze(tree as never, { ecmaVersion: 2026, sourceType: "module" }).globalScope!;
  const fills = (name: string): boolean =>
    new RegExp(String.raw`(?<![\w$.])${RegExp.escape(name)}\.(set|add|push|getOrInsert\w*)\(`).test(source);
  const written = new Set(through.filter((use) => use.isWrite()).map(({ identifier }) => identifier.name));
  const names = new Set(through.map(({ identifier }) => identifier.name));
  return [...names].filter((name) => !written.has(name) && !fills(name));
}

function valueIn(scopes: readonly Record<string, unknown>[], name: string): unknown {
  for (const scope of scopes) {
    const found = Object.getOwnPropertyDescriptor(scope, name);
    // Among the globals, only what a cell has declared can't be deleted; the rest is the runtime's.
    if (found && (scope !== globalThis || !found.configurable)) return found.value;
  }
}

/** A value's own text, and the values within it. */
async function partsOf(value: object): Promise<[own: string | Uint8Array, within: unknown[]]> {
  if (isTensorFlow(value)) return ["tf", []];
  if (ArrayBuffer.isView(value)) {
    return [new Uint8Array(value.buffer, value.byteOffset, value.byteLength), []];
  }
  if (value instanceof RegExp) return [String(value), []];
  if (value instanceof Date) return [String(value.getTime()), []];
  if (Array.isArray(value) || value instanceof Map || value instanceof Set) return ["list", [...value]];
  if (typeof value !== "function") {
    // What `defineEmbedding` and its kin made is known by what they were given.
    if ("definition" in value) return ["defined", [value.definition]];
    return ["object", [...Object.entries(value).flat(), Object.getPrototypeOf(value)?.constructor]];
  }
  const { address, wrapped, scopes } = await inspect(value);
  const source = Function.prototype.toString.call(value);
  if (source.endsWith("{ [native code] }") || isLibrary(address)) return [value.name, wrapped];
  const tree = treeOf(source);
  const text = JSON.stringify(
    tree,
    (key, item) => LAYOUT.includes(key) ? undefined : typeof item === "bigint" ? String(item) : item,
  );
  return [text, [
    ...inputsOf(tree, source).map((name) => valueIn(scopes, name)),
    Object.getPrototypeOf(value),
  ]];
}

export async function digestOf(part: object): Promise<string> {
  const hash = createHash("sha256"), met = new Map<object, number>(), waiting: unknown[] = [part];
  // The list grows as it is read, so a deep structure needs no deep recursion.
  for (const value of waiting) {
    if (value !== Object(value)) hash.update(JSON.stringify([typeof value, String(value)]));
    else if (met.has(value as object)) hash.update(`[same as ${met.get(value as object)}]`);
    else {
      met.set(value as object, met.size);
      const [own, within] = await partsOf(value as object);
      hash.update(`[${own.length}, ${within.length}]`).update(own);
      for (const item of within) waiting.push(item);
    }
  }
  return hash.digest("hex").slice(0, 16);
}
