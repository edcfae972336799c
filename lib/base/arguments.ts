/** Telling a caller which argument is of the wrong type. A notebook's cell has no type check to do it. */
import { LexnormError, messageOf, quote } from "./errors.ts";

/** What a value may be: any one of these. With none, it may be anything. */
export type Shape = readonly Form[];

/** A kind of value. A `list` is any iterable but a text. A field whose name ends in `?` may be missing. */
export type Form = "string" | "number" | "boolean" | "function" | { list: Shape } | { fields: Fields };
type Fields = Readonly<Record<string, Shape>>;

/** One parameter of a function. */
export interface Parameter {
  name: string;
  shape: Shape;
  optional?: boolean;
  /** Whether it stands for all the arguments that are left. */
  rest?: boolean;
}

const WORDS = { string: "a text", number: "a number", boolean: "true or false", function: "a function" };

function wordsFor(form: Form): string {
  if (typeof form === "string") return WORDS[form];
  if ("list" in form) return "a list";
  const needed = Object.keys(form.fields).filter((key) => !key.endsWith("?"));
  return needed.length > 0 ? `an object with ${needed.slice(0, 4).join(", ")}` : "an object";
}

function describe(value: unknown): string {
  if (typeof value === "string") return `the text ${quote(value)}`;
  if (value instanceof Promise) return "a promise; put `await` before it";
  if (Array.isArray(value)) return "a list";
  return typeof value === "function" ? "a function" : value === Object(value) ? "an object" : String(value);
}

function isOfKind(value: unknown, form: Form): boolean {
  if (typeof form === "string") return (typeof value as string) === form;
  if (value !== Object(value) || value instanceof Promise) return false;
  const { length, [Symbol.iterator]: iterator } = value as unknown[];
  return "list" in form
    ? typeof value === "object" && (length ?? iterator) !== undefined
    : !Array.isArray(value);
}

function wrongKind(place: string, value: unknown, shape: Shape): string | undefined {
  if (shape.length === 0 || shape.some((form) => isOfKind(value, form))) return undefined;
  const wanted = [...new Set(shape.map(wordsFor))].join(" or ");
  return `${place} must be ${wanted}, ${value === undefined ? "and is missing" : `not ${describe(value)}`}`;
}

/** What is wrong with a value or with anything in it, if something is. */
function faultOf(place: string, value: unknown, shape: Shape): string | undefined {
  const faults = shape.filter((form) => isOfKind(value, form)).map((form) => {
    if (typeof form === "string") return undefined;
    const within: [string, unknown, Shape][] = "list" in form
      ? (Array.isArray(value) ? value : []).map((item, i) => [`${place}[${i}]`, item, form.list])
      : Object.entries(form.fields).flatMap(([key, shape]): [string, unknown, Shape][] => {
        const name = key.replace("?", ""), item = (value as Record<string, unknown>)[name];
        return name !== key && item === undefined ? [] : [[`${place}.${name}`, item, shape]];
      });
    return firstFault(within, faultOf);
  });
  return faults.length === 0
    ? wrongKind(place, value, shape)
    : faults.includes(undefined)
    ? undefined
    : faults[0];
}

function firstFault(places: Iterable<[string, unknown, Shape]>, check: typeof faultOf): string | undefined {
  for (const place of places) {
    const fault = check(...place);
    if (fault) return fault;
  }
}

/**
 * Makes a call, and refuses an argument of the wrong type by name. An argument that is of the wrong kind altogether is
 * refused at once. What is wrong further in, or missing, is looked for only when the call fails: so a right call pays
 * next to nothing, and one that gets by without a field that it never reads goes on working.
 */
export function callChecked<T>(
  caller: string,
  parameters: readonly Parameter[],
  args: readonly unknown[],
  call: () => T,
): T {
  const given = parameters.flatMap(({ name, shape, optional, rest }, i): [string, unknown, Shape][] => {
    if (rest) return args.slice(i).map((value, k) => [`${name}[${k}]`, value, shape]);
    // `texts.map(f)` hands `f` an index and the list too.
    const isSpare = typeof args[1] === "number" && Array.isArray(args[2]) && i > 0;
    return optional && (args[i] === undefined || isSpare) ? [] : [[name, args[i], shape]];
  });
  const isCoerced = (value: unknown, shape: Shape): boolean =>
    value === undefined || value === null || shape.includes("boolean") && value !== Object(value) ||
    shape.includes("number") && typeof value === "string" && value !== "" && !Number.isNaN(Number(value));
  const plain = firstFault(given.filter(([, value, shape]) => !isCoerced(value, shape)), wrongKind);
  if (plain) throw new LexnormError(`${caller}: ${plain}.`);

  const explain = (error: unknown): never => {
    const fault = !(error instanceof LexnormError) && firstFault(given, faultOf);
    throw fault ? new LexnormError(`${caller}: ${fault}.`, { cause: messageOf(error) }) : error;
  };
  try {
    const result = call();
    return result instanceof Promise ? result.catch(explain) as T : result;
  } catch (error) {
    return explain(error);
  }
}

/** The parameter of a normaliser's methods. */
export const DOCUMENTS: Parameter = {
  name: "documents",
  shape: [{ list: [{ fields: { tokens: [{ list: ["string"] }] } }] }],
};
