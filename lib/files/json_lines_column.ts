import { InputError, messageOf, quote } from "../base/errors.ts";
import { checkNames, missingColumn, placesOf } from "./columns.ts";
import type { ReadColumnOptions, TextBatch } from "./batch.ts";
import { type Line, peek } from "./text_stream.ts";

/** The key must be in one of this many first lines. Later lines may lack it. */
const SEARCHED_LINES = 1000;

function recordOf(file: string, { text, number }: Line): Record<string, unknown> | undefined {
  if (text.trim() === "") return undefined;
  let parsed: unknown, cause = "";
  try {
    parsed = JSON.parse(text.trim());
  } catch (error) {
    cause = ` (${messageOf(error).replace(/ (in JSON )?at position.*/s, "")})`;
  }
  if (parsed && typeof parsed === "object" && !Array.isArray(parsed)) {
    return parsed as Record<string, unknown>;
  }
  throw new InputError(file, `expected JSON Lines, with one whole object on each line${cause}`, number);
}

/** The texts under one key of a JSON Lines file. The new key is added to the line as written, so numbers keep their digits. */
export async function* jsonLinesColumn(
  file: string,
  batches: AsyncGenerator<Line[]>,
  { column, suffix }: ReadColumnOptions,
): AsyncGenerator<TextBatch> {
  const { first, all } = await peek(batches, SEARCHED_LINES);
  const keys = [...new Set(first.flatMap((line) => Object.keys(recordOf(file, line) ?? {})))];
  const key = column === undefined ? undefined : keys[placesOf(column, keys)[0] ?? -1];
  if (key === undefined) throw missingColumn(file, column, keys);
  const added = suffix && key.trim() + suffix;

  for await (const lines of all) {
    const found = lines.map((line) => {
      const record = recordOf(file, line) ?? {}, names = Object.keys(record);
      checkNames(file, names, key, added);
      const own = names[placesOf(key, names)[0] ?? -1], value = own === undefined ? undefined : record[own];
      if (value && typeof value === "object") {
        throw new InputError(file, `${quote(key)} holds a list or an object, not text`, line.number);
      }
      return { line, value };
    });
    yield {
      texts: found.flatMap(({ line, value }) =>
        typeof value === "string" ? { row: line.number, text: value } : []
      ),
      write(texts): string {
        let next = 0;
        return found.map(({ line: { text, end }, value }) => {
          if (value === undefined) return text + end;
          const close = text.lastIndexOf("}"), result = typeof value === "string" ? texts[next++] : value;
          return `${text.slice(0, close)},${JSON.stringify(added)}:${JSON.stringify(result)}${
            text.slice(close)
          }${end}`;
        }).join("");
      },
    };
  }
}
