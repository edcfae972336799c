import { MEGABYTE } from "../../base/files.ts";

export const MAX_DATASET_BYTES = 200 * MEGABYTE;
export const MAX_DOCUMENT_TOKENS = 10_000;
