/** What `lexnorm-clean` exports where there is a disk: all of `lib/clean.ts`, with functions that take paths too. */
export * from "../../lib/clean.ts";
export { loadCleaner, normalise, normaliseFile } from "../../lib/normalise/light.ts";
