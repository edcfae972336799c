/** A large vocabulary of right words, names and acronyms, with counts from general English. */
export { isOtherLanguage } from "./language.ts";
export { loadedVocabulary, loadVocabulary, type Vocabulary } from "./vocabulary.ts";
export { UNLISTED } from "./word_table.ts";
