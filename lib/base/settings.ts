import { LexnormError, quote, UnusedOption } from "./errors.ts";

/** The sizes of a training, smallest first. */
export const PRESETS = ["quick", "cpu", "paper"] as const;
/** A size of experiment: `quick` takes seconds, `cpu` minutes on one core, and `paper` wants a GPU. */
export type Preset = typeof PRESETS[number];

/** What one setting can be. */
export type SettingValue = number | boolean | string;
/** Settings by their keys, as `--set` names them. */
export type Settings = Readonly<Record<string, SettingValue>>;

/** Something that `--set` can change, with its value in each preset. */
export interface Setting<T extends SettingValue = SettingValue> {
  /** What it does, in a phrase. */
  about: string;
  /** Its value in each preset. */
  defaults: Record<Preset, T>;
  /** What a valid value looks like, for messages. */
  expected: string;
  /** The value at which the part behaves as it did before it had this setting. See {@link neutralAt}. */
  neutral?: T;
  /** The value that a text stands for, or undefined if it is not a valid one. */
  parse(text: string): T | undefined;
}

/** All the settings of a part. */
export type SettingTable<S extends Settings = Settings> = { readonly [K in keyof S]: Setting<S[K]> };
/** The resolved values of a table of settings. */
export type ValuesOf<T> = { readonly [K in keyof T]: T[K] extends Setting<infer V> ? V : never };

/** One value for every preset, or one each. */
type Defaults<T> = T | Record<Preset, T>;

function perPreset<T extends SettingValue>(value: Defaults<T>): Record<Preset, T> {
  return typeof value === "object" ? value : { quick: value, cpu: value, paper: value };
}

function numeric(kind: string, accepts: (value: number) => boolean) {
  return (about: string, value: Defaults<number>, [min, max]: [number, number]): Setting<number> => ({
    about,
    defaults: perPreset(value),
    expected: `${kind} from ${min} to ${max}`,
    parse(text: string): number | undefined {
      const parsed = text === "" ? NaN : Number(text);
      return accepts(parsed) && parsed >= min && parsed <= max ? parsed : undefined;
    },
  });
}

/** A setting that is a whole number within a range. */
export const whole = numeric("a whole number", Number.isInteger);
/** A setting that is any number within a range. */
export const real = numeric("a number", Number.isFinite);

/** A setting that is on or off. */
export function flag(about: string, value: Defaults<boolean>): Setting<boolean> {
  const parse = (text: string): boolean | undefined =>
    /^(true|yes|on|1)$/i.test(text) ? true : /^(false|no|off|0)$/i.test(text) ? false : undefined;
  return { about, defaults: perPreset(value), expected: "true or false", parse };
}

/** A setting that is one of a few words. */
export function choice<const T extends string>(
  about: string,
  value: Defaults<NoInfer<T>>,
  options: readonly T[],
): Setting<T> {
  const parse = (text: string): T | undefined => options.find((option) => option === text.toLowerCase());
  return { about, defaults: perPreset<T>(value), expected: `one of ${options.join(", ")}`, parse };
}

/** A setting that is free text. */
export function phrase(about: string, value: Defaults<string>): Setting<string> {
  return { about, defaults: perPreset(value), expected: "some text", parse: (text) => text || undefined };
}

/**
 * Marks a setting that a part gained after runs or models of it were stored. At `neutral` the part must behave as it
 * did before. That value is then left out of configurations, so ids stay as they were, and old models are given it.
 */
export function neutralAt<T extends SettingValue>(neutral: NoInfer<T>, setting: Setting<T>): Setting<T> {
  return { ...setting, neutral };
}

/** The settings that are not at their neutral value. */
export function withoutNeutral(table: SettingTable, settings: Settings): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([key, value]) => value !== table[key]?.neutral));
}

/** Stored settings, with those that they lack at their neutral value. */
export function withNeutral<S extends Settings>(table: SettingTable<S>, stored: Partial<S>): S {
  const neutral = Object.entries(table as SettingTable).map(([key, { neutral }]) => [key, neutral]);
  return { ...Object.fromEntries(neutral.filter(([, value]) => value !== undefined)), ...stored };
}

/** The preset's values with `overrides` laid over them. An unknown key or a bad value is refused. */
export function resolveSettings<S extends Settings>(
  table: SettingTable<S>,
  preset: Preset,
  overrides: Partial<Settings> = {},
): S {
  const settings = new Map(Object.entries(table as SettingTable));
  const values = Object.fromEntries([...settings].map(([key, { defaults }]) => [key, defaults[preset]]));
  for (const [key, given] of Object.entries(overrides)) {
    if (given === undefined) continue;
    const setting = settings.get(key);
    if (!setting) {
      const list = [...settings].map(([name, { about }]) => `\n  ${name}=${values[name]}: ${about}`);
      throw new UnusedOption(`Unknown setting ${quote(key)}. The settings are:${list.join("")}`);
    }
    const value = setting.parse(String(given).trim());
    if (value === undefined) {
      throw new LexnormError(`The setting ${key} must be ${setting.expected}, not ${quote(String(given))}.`);
    }
    values[key] = value;
  }
  return values as S;
}

/** Puts `prefix.` before every key. */
export function withPrefix<T>(prefix: string, entries: Readonly<Record<string, T>>): Record<string, T> {
  return Object.fromEntries(Object.entries(entries).map(([key, value]) => [`${prefix}.${key}`, value]));
}

/** The entries whose keys start with `prefix.`, without it. */
export function underPrefix<T>(prefix: string, settings: Readonly<Record<string, T>>): Record<string, T> {
  const entries = Object.entries(settings).filter(([key]) => key.startsWith(`${prefix}.`));
  return Object.fromEntries(entries.map(([key, value]) => [key.slice(prefix.length + 1), value]));
}
