/** Which words are slurs: they are masked in what is shown, and no model may write one. */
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

/** Matching is slow, and much the same words are asked about again and again. */
const remembered = new Map<string, boolean>();
const MAX_REMEMBERED = 50_000;

/** The words that are long enough to be a slur. */
export const LONG_WORD = /[\p{L}\p{N}]{3,}/gu;

export function isSlur(word: string): boolean {
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  return remembered.getOrInsertComputed(word, () => (matcher ??= buildMatcher()).hasMatch(word));
}

export function slursIn(text: string): string[] {
  return text.match(LONG_WORD)?.filter(isSlur) ?? [];
}
