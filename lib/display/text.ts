/** Every piece of text that is shown passes through here. Nothing that is scored or saved does. */
import { DataSet, englishDataset, englishRecommendedTransformers, pattern, RegExpMatcher } from "obscenity";

/** The entries of the obscenity package that are slurs. Mere swearing is shown. */
const SLURS = new Set(
  ("abeed abo africoon arabush bitch boonga chingchong chink cunt dyke fag kike negro nigger retard slut " +
    "spastic tranny whore").split(" "),
);

function buildMatcher(): RegExpMatcher {
  const { blacklistedTerms, whitelistedTerms = [] } = new DataSet<{ originalWord: string }>()
    .addAll(englishDataset)
    .removePhrasesIf(({ metadata }) => !SLURS.has(metadata!.originalWord))
    // Respellings are the very tokens that a normaliser lists.
    .addPhrase((phrase) =>
      [
        pattern`|nigg`,
        pattern`|niga[s][z]|`,
        pattern`|nigha`,
        pattern`|nigz`,
        pattern`|nik[k]a[r][s][z]|`,
        pattern`|nic[c]ur`,
        pattern`|paki[s]|`,
        pattern`|thot[s]|`,
      ].reduce((built, each) => built.addPattern(each), phrase)
    )
    .build();
  const innocent = ["retarder", "retardant", "niggl", "chinking"];
  return new RegExpMatcher({
    blacklistedTerms,
    whitelistedTerms: [...whitelistedTerms, ...innocent],
    ...englishRecommendedTransformers,
  });
}

let matcher: RegExpMatcher | undefined;
let masking = true;

/** Matching is slow, and a widget shows much the same words at every key press. */
const isSlur = new Map<string, boolean>();
const MAX_REMEMBERED = 50_000;

/** Switches the masking of slurs in tables, sentences and figures off or on. It is on at first. */
export function setMasking(on: boolean): void {
  masking = on;
}

/**
 * Hides each slur but for its first letter, as every table, sentence and figure does.
 *
 * ```ts
 * console.assert(maskSlurs("check the retarder") === "check the retarder");
 * ```
 */
export function maskSlurs(text: string): string {
  if (!masking) return text;
  const slurs = matcher ??= buildMatcher();
  if (isSlur.size > MAX_REMEMBERED) isSlur.clear();
  return text.replace(/[\p{L}\p{N}]{3,}/gu, (word) => {
    const [first, ...rest] = word;
    if (!isSlur.has(word)) isSlur.set(word, slurs.hasMatch(word));
    return isSlur.get(word) ? first + "*".repeat(rest.length) : word;
  });
}

/** Text for a terminal: masked, on one line, and with no control character for the terminal to obey. */
export function asPlain(text: string): string {
  return maskSlurs(text).replace(/\p{Cc}/gu, " ");
}

/** Text for HTML and for Plotly, which reads its labels as HTML: `<SELF>` and `<3` stay as they are. */
export function asHtml(text: string): string {
  return asPlain(text).replace(/[&<>"$]/g, (character) => `&#${character.charCodeAt(0)};`);
}
