import { hasCapital } from "../../text/token_kinds.ts";

/** A document as the rules read it. */
export interface Sentence {
  tokens: readonly string[];
  /** Each token's counted form. */
  forms: string[];
  /** Whether capitals mean something here. */
  mixedCase: boolean;
  /** How much likelier these words are between the neighbours of a span than anywhere, as a logarithm. */
  fit(start: number, end: number, words: readonly string[]): number;
}

/** How far a token's capitals mark it as a name or an acronym: wholly in mid-sentence, and a little at the start. */
export function nameness({ tokens, forms, mixedCase }: Sentence, i: number): number {
  if (!mixedCase || !hasCapital(tokens[i]!)) return 0;
  const opens = i === 0 ||
    /^[.!?]/.test(forms[i - 1]!) && !/^(mrs?|ms|dr|st|[a-z])$/.test(forms[i - 2] ?? "");
  return hasCapital(tokens[i]!.slice(opens ? 1 : 0)) ? 1 : 0.3;
}
