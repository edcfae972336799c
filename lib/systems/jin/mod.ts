export { jaccardSimilarity } from "./similarity.ts";
export { jin, JinNormaliser } from "./system.ts";
