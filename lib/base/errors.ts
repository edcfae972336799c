/** A failure that the user can act on. The command line prints its message and no stack trace. */
export class LexnormError extends Error {
  /** Tells it from other errors. */
  override name = "LexnormError";
}

/** A file that can't be used. The message names the file, the place in it and the cause. */
export class InputError extends LexnormError {
  /** Tells it from other errors. */
  override name = "InputError";

  /** `place` is a line number, or words such as "document 12". */
  constructor(readonly file: string, readonly reason: string, readonly place?: number | string) {
    const where = typeof place === "number" ? `line ${place}` : place;
    super(`${file}${where ? `, ${where}` : ""}: ${reason}`);
  }
}

/** A setting or a file that the chosen system has no use for, though another system may. */
export class UnusedOption extends LexnormError {}

/** Work that ended early because the user stopped it or its time ran out. */
export class Stopped extends LexnormError {
  /** Tells it from other errors. */
  override name = "Stopped";
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Quotes a piece of the user's input for a message, shortened and with control characters visible. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);
}

/** Narrows `value` to one of `known`, or refuses it with the list. */
export function oneOf<T extends string>(kind: string, value: string, known: readonly T[]): T {
  const found = known.find((name) => name.toLowerCase() === value.trim().toLowerCase());
  if (found !== undefined) return found;
  throw new LexnormError(`Unknown ${kind} ${quote(value)}. Choose from: ${known.join(", ")}.`);
}

/** The item of this name, or a refusal with the list. */
export function named<T extends { name: string }>(kind: string, name: string, items: readonly T[]): T {
  const found = oneOf(kind, name, items.map((item) => item.name));
  return items.find((item) => item.name === found)!;
}
