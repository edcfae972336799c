/** BERT's word pieces, aligned to our tokens, and the windows in which it reads a long document. */
import { Tokenizer } from "@huggingface/tokenizers";
import { commonest, countOf } from "../../base/collections.ts";
import type { Words } from "../embedding.ts";

export const SPECIAL_PIECES = { unknown: "[UNK]", start: "[CLS]", end: "[SEP]", mask: "[MASK]" } as const;

export interface PieceVocabulary {
  /** In the order of their ids. */
  pieces: string[];
  lowerCase: boolean;
  /** Null follows `lowerCase`. */
  stripAccents: boolean | null;
}

/** The most tokens whose pieces are remembered. */
const MAX_REMEMBERED = 100_000;

export class WordPieces {
  readonly special: Record<keyof typeof SPECIAL_PIECES, number>;
  readonly #tokeniser: Tokenizer;
  readonly #remembered = new Map<string, number[]>();

  constructor({ pieces, lowerCase, stripAccents }: PieceVocabulary) {
    const idOf = (name: keyof typeof SPECIAL_PIECES): number => pieces.indexOf(SPECIAL_PIECES[name]);
    this.special = { unknown: idOf("unknown"), start: idOf("start"), end: idOf("end"), mask: idOf("mask") };
    // With no added tokens, a "[MASK]" in the user's text is read as text.
    this.#tokeniser = new Tokenizer({
      added_tokens: [],
      normalizer: {
        type: "BertNormalizer",
        clean_text: true,
        handle_chinese_chars: true,
        strip_accents: stripAccents,
        lowercase: lowerCase,
      },
      pre_tokenizer: { type: "BertPreTokenizer" },
      model: {
        type: "WordPiece",
        unk_token: SPECIAL_PIECES.unknown,
        continuing_subword_prefix: "##",
        vocab: Object.fromEntries(pieces.map((piece, id) => [piece, id])),
      },
      post_processor: null,
      decoder: null,
    }, {});
  }

  /** A token's pieces. One that the tokeniser drops, such as a control character, is `[UNK]`, so each has a first. */
  of(token: string): number[] {
    if (this.#remembered.size > MAX_REMEMBERED) this.#remembered.clear();
    return this.#remembered.getOrInsertComputed(token, () => {
      const { ids } = this.#tokeniser.encode(token);
      return ids.length > 0 ? ids : [this.special.unknown];
    });
  }

  /** The pieces between `[CLS]` and `[SEP]`. */
  framed(ids: readonly number[]): number[] {
    return [this.special.start, ...ids, this.special.end];
  }
}

/** A vocabulary for a new BERT: the commonest characters, which spell any word, and the commonest words. */
export function vocabularyOf(documents: readonly Words[], size: number): PieceVocabulary {
  // The tokeniser splits at punctuation before it looks for pieces.
  const words = documents.flat().flatMap((token) => token.split(/(\p{P}|[$+<=>^`|~])/u)).filter(Boolean);
  const top = (items: string[], limit: number): string[] =>
    commonest(countOf(items), limit).map(([item]) => item);
  const characters = top(words.flatMap((word) => [...word]), size / 4).flatMap((each) => [each, `##${each}`]);
  const pieces = new Set([...Object.values(SPECIAL_PIECES), ...characters, ...top(words, size)]);
  return { pieces: [...pieces].slice(0, size), lowerCase: false, stripAccents: false };
}

/** A stretch of pieces that is read at once, from `start` up to `end`. Its vectors are kept from `from` up to `to`. */
export interface Window {
  start: number;
  end: number;
  from: number;
  to: number;
}

/**
 * Covers `length` pieces with windows of at most `size` that overlap by half. Each piece is kept from one window, in
 * which it has a quarter of a window or the document's edge on either side.
 */
export function windowsOver(length: number, size: number): Window[] {
  const margin = Math.floor(size / 4), windows: Window[] = [];
  for (let from = 0; from < length; from = windows.at(-1)!.to) {
    const start = Math.max(0, Math.min(from - margin, length - size)), end = Math.min(length, start + size);
    windows.push({ start, end, from, to: end === length ? end : end - margin });
  }
  return windows;
}
