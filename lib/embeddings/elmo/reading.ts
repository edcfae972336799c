/** The bookkeeping of reading a batch in two directions: which row belongs to which token. */
import type { Tensor2D } from "../../engine/tf.ts";
import type { Words } from "../embedding.ts";

/** Stands before a document and after it. No token is empty. */
export const BOUNDARY = "";

/** What one direction made of a batch: a row for each step, the boundary's first, in the order of its reading. */
export interface Reading {
  layers: [first: Tensor2D, second: Tensor2D];
  /** The word that each step is to predict. */
  next: string[];
}

/** For each token, the row of the step that has just read it, in the forward reading and in the backward one. */
export function rowsOfTokens(documents: readonly Words[]): [forward: number[], backward: number[]] {
  const forward: number[] = [], backward: number[] = [];
  let boundary = 0;
  for (const { length } of documents) {
    for (let i = 0; i < length; i++) {
      forward.push(boundary + 1 + i);
      backward.push(boundary + length - i);
    }
    boundary += length + 1;
  }
  return [forward, backward];
}
