export { IhsNormaliser, type IhsStep } from "./normaliser.ts";
export { ihs } from "./system.ts";
