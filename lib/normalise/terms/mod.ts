/** Review by term: the few dozen answers that remove most of a file's errors. All of this runs anywhere. */
export type { Answer, Variant } from "../../files/variants.ts";
export { Review, type SavedReview } from "./review.ts";
export { dictionaryFile, type TableFormat, termsTable } from "./table.ts";
export type { Term, TermExample, TermVariant } from "./term.ts";
export { termsOf } from "./terms_of.ts";
