/**
 * The package `lexnorm`. Importing it loads no TensorFlow, Plotly or danfo.
 *
 * `api/exports.ts` lists what there is, and gives the types and the documentation. What runs is `api/checked.ts`: the
 * same things, with each function's arguments checked first.
 *
 * @module
 */

// @ts-types="./api/exports.ts"
export * from "./api/checked.ts";
