/** The model-labelled lists of each field's words and shorthand. `data/default_model/README.md` has their format. */
import { InputError } from "../../base/errors.ts";

/** One thing that a short form may stand for. */
export interface Sense {
  /** The words in full, or {@link AS_WRITTEN}. */
  long: string;
  /** The fields that list it, by their place in {@link FieldLists.names}. */
  fields: number[];
  /** For each of those, in how many of nine uses the form has this sense. */
  sureness: number[];
  /** The words that speak for it, each with the bits of {@link Cue} for where it must stand. A row's edge is "". */
  cues: Map<string, number>;
  /** Where a number must stand: -1 just before, as in `20m`; -2 before a length's mark, as in `8'h`; 1 just after; or 0. */
  number: number;
}

/** All the lists, as plain data that can be stored. */
export interface FieldLists {
  names: string[];
  /** For each word, the fields whose records it is typical of. */
  typical: Map<string, number[]>;
  /** For each short form, its senses. */
  senses: Map<string, Sense[]>;
}

/** The sense of a form that is right as it stands. */
export const AS_WRITTEN = "=";

/** Where a cue stands. The lists write these as `word<`, `>word` and `word`. */
export const Cue = { before: 1, after: 2, anywhere: 4 } as const;

function addCue(cues: Map<string, number>, written: string): void {
  const word = written.replace(/^>|<$/, "").replace(/^[$^]$/, "");
  const where = written.endsWith("<") ? Cue.before : written.startsWith(">") ? Cue.after : Cue.anywhere;
  cues.set(word, where | (cues.get(word) ?? 0));
}

const wordsIn = (text: string): string[] => text.split(" ").filter(Boolean);

/** Reads each field's list, given by its name. */
export function parseFields(files: ReadonlyMap<string, string>): FieldLists {
  const lists: FieldLists = { names: [...files.keys()], typical: new Map(), senses: new Map() };
  [...files].forEach(([name, text], field) => {
    const add = (written: string, meant: string, sureness: number, cues: string[] = []): void => {
      const number = written.startsWith("<n>'")
        ? -2
        : written.startsWith("<n>")
        ? -1
        : +written.endsWith("<n>");
      const [short, long] = [written.replaceAll("_", " "), meant].map((part) =>
        part.replace(/<n>'?/, "").trim()
      );
      const senses = lists.senses.getOrInsert(short!, []);
      let sense = senses.find((other) => other.long === long && other.number === number);
      if (!sense) senses.push(sense = { long: long!, fields: [], sureness: [], cues: new Map(), number });
      sense.fields.push(field);
      sense.sureness.push(sureness);
      for (const cue of cues) addCue(sense.cues, cue);
    };
    text.split("\n").forEach((line, i) => {
      const [, heading, rest = ""] = /^(words|keep):(.*)/.exec(line) ?? [];
      if (heading === "words") {
        for (const word of wordsIn(rest)) lists.typical.getOrInsert(word, []).push(field);
      } else if (heading === "keep") {
        for (const word of wordsIn(rest)) add(word, AS_WRITTEN, 9);
      } else if (line !== "") {
        const [shorts, long, sureness, cues = ""] = line.split("|").map((cell) => cell.trim());
        if (!long || !/^[1-9]$/.test(sureness ?? "")) {
          throw new InputError(name, `line ${i + 1} is not SHORTS | LONG | SURENESS | CUES`);
        }
        for (const short of wordsIn(shorts!)) add(short, long, Number(sureness), wordsIn(cues));
      }
    });
  });
  return lists;
}
