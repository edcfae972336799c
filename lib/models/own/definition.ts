/** What the definitions of a reader's own parts have in common. */
import { LexnormError, quote } from "../../base/errors.ts";
import { flag, phrase, real, type Setting, type Settings, type SettingTable } from "../../base/settings.ts";

/** What every part of one's own has. */
export interface Definition {
  /** Letters, digits, `-` and `_`. Runs and models know the part by it. */
  name: string;
  /** An edit of the part's code gives its runs new ids unaided. Raise this when only a file that it reads changes. */
  version?: number;
}

/** The name and version, checked. `definition` is what a run's id is made from. */
export function identityOf(definition: Definition): { name: string; version: number; definition: unknown } {
  const { name, version = 1 } = definition;
  if (typeof name === "string" && /^[\p{L}\d_-]+$/u.test(name)) return { name, version, definition };
  throw new LexnormError(`A part's name is letters, digits, - and _, not ${quote(String(name))}.`);
}

/** Settings whose kinds are those of their default values. */
export function settingsLike<S extends Settings>(defaults: S = {} as S): SettingTable<S> {
  const about = "a setting of your own", limit = Number.MAX_SAFE_INTEGER;
  const table = Object.entries(defaults).map(([key, value]): [string, Setting] => {
    if (typeof value === "number") return [key, real(about, value, [-limit, limit])];
    if (typeof value === "boolean") return [key, flag(about, value)];
    if (typeof value === "string") return [key, phrase(about, value)];
    throw new LexnormError(`The setting ${key} must be a number, a text, true or false.`);
  });
  return Object.fromEntries(table) as SettingTable<S>;
}

/** Refuses what a file would lose: functions, and objects of a class. */
export function checkStorable<State>(name: string, state: State): State {
  const waiting = new Set<unknown>([state]);
  for (const value of waiting) {
    if (value !== Object(value) || ArrayBuffer.isView(value)) continue;
    const isList = Array.isArray(value) || value instanceof Map || value instanceof Set;
    if (!isList && ![Object.prototype, null].includes(Object.getPrototypeOf(value))) {
      throw new LexnormError(
        `What ${name} learned can't be saved, since it holds a ${(value as object).constructor.name}. ` +
          "Have `train` return numbers, texts, arrays, plain objects, Maps, Sets and typed arrays.",
      );
    }
    for (const item of isList ? value : Object.values(value as object)) waiting.add(item);
  }
  return state;
}
