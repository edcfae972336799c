import { InputError, messageOf, quote } from "../base/errors.ts";
import { checkNames, type ChosenColumn, missingColumn, placesOf } from "./columns.ts";
import { columnsOf, type ReadColumnOptions, type TextBatch } from "./batch.ts";
import { type Line, peek } from "./text_stream.ts";

/** The key must be in one of this many first lines. Later lines may lack it. */
const SEARCHED_LINES = 1000;

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/.source;
const NOT_FINITE = new RegExp(`(${STRING})|NaN|-?Infinity`, "g"),
  PIECES = new RegExp(`${STRING}|[{}[\\]:,]`, "g");

/** Python writes a missing value as `NaN`, which JSON lacks. It is read as `null`. */
function withoutNaN(line: string): string {
  return /NaN|Infinity/.test(line) ? line.replace(NOT_FINITE, (_, text) => text ?? "null") : line;
}

/** The object on a line, unless the line is blank. */
export function recordOf(file: string, { text, number }: Line): Record<string, unknown> | undefined {
  if (text.trim() === "") return undefined;
  let parsed: unknown, cause = "";
  try {
    parsed = JSON.parse(withoutNaN(text.trim()));
  } catch (error) {
    cause = ` (${messageOf(error).replace(/ (in JSON )?at position.*/s, "")})`;
  }
  if (parsed && typeof parsed === "object" && !Array.isArray(parsed)) {
    return parsed as Record<string, unknown>;
  }
  if (text.trim().startsWith("[")) cause = ", and not a list";
  throw new InputError(file, `expected JSON Lines, with one whole object on each line${cause}`, number);
}

/** What a line holds under a key that was asked for, and how that line writes the key. */
interface Field extends Omit<ChosenColumn, "place"> {
  key: string;
  value: unknown;
}

function fieldsOf(file: string, line: Line, columns: readonly Omit<ChosenColumn, "place">[]): Field[] {
  const record = recordOf(file, line) ?? {}, keys = Object.keys(record);
  return columns.flatMap(({ name, added }) => {
    checkNames(file, keys, name, added);
    const key = keys[placesOf(name, keys)[0] ?? -1];
    if (key === undefined) return [];
    if (record[key] && typeof record[key] === "object") {
      throw new InputError(file, `${quote(name)} holds a list or an object, not text`, line.number);
    }
    return { name, added, key, value: record[key] };
  });
}

function withAdded(line: string, { added }: Field, value: unknown): string {
  const close = line.lastIndexOf("}");
  return `${line.slice(0, close)},${JSON.stringify(added)}:${JSON.stringify(value)}${line.slice(close)}`;
}

/** The line with a new text under one of its own keys. Of a repeated key the last counts, as it does to a parser. */
function withReplaced(line: string, field: Field, value: unknown): string {
  if (value === field.value) return line;
  let depth = 0, before = ["", ""], start = 0, end = 0;
  for (const { 0: piece, index } of line.matchAll(PIECES)) {
    if (depth === 1 && before[1] === ":" && JSON.parse(before[0]!) === field.key) {
      [start, end] = [index, index + piece.length];
    }
    depth += piece === "{" || piece === "[" ? 1 : piece === "}" || piece === "]" ? -1 : 0;
    before = [before[1]!, piece];
  }
  return line.slice(0, start) + JSON.stringify(value) + line.slice(end);
}

/** The texts under keys of a JSON Lines file. Each line is changed as it is written, so numbers keep their digits. */
export async function* jsonLinesColumn(
  file: string,
  batches: AsyncGenerator<Line[]>,
  { column, suffix, inColumn }: ReadColumnOptions,
): AsyncGenerator<TextBatch> {
  const { first, all } = await peek(batches, SEARCHED_LINES);
  const keys = [...new Set(first.flatMap((line) => Object.keys(recordOf(file, line) ?? {})))];
  const names = columnsOf(column).map((name) => keys[placesOf(name, keys)[0] ?? -1]);
  if (names.length === 0 || names.includes(undefined)) throw missingColumn(file, column, keys);
  const columns = [...new Set(names as string[])].map((name) => ({
    name,
    added: suffix && !inColumn ? name.trim() + suffix : undefined,
  }));
  const withValue = inColumn ? withReplaced : withAdded;

  for await (const lines of all) {
    const fields = lines.map((line) => fieldsOf(file, line, columns));
    yield {
      texts: lines.flatMap(({ number }, i) =>
        fields[i]!.flatMap(({ name, value }) =>
          typeof value === "string" ? { row: number, column: name, text: value } : []
        )
      ),
      write(texts): string {
        let next = 0;
        const changed = (line: string, field: Field): string =>
          withValue(line, field, typeof field.value === "string" ? texts[next++] : field.value);
        return lines.map(({ text, end }, i) => fields[i]!.reduce(changed, text) + end).join("");
      },
    };
  }
}
