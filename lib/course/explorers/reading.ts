/** What a model makes of one sentence. It needs no tensors and no kernel, so the static course runs it too. */
import { commonest } from "../../base/collections.ts";
import type { Edit } from "../../systems/edit.ts";
import type { Normaliser } from "../../systems/normaliser.ts";
import { type RankedCandidate, Ranker } from "../../systems/ranker/ranker.ts";
import { styledForms, tokenise, type TokenStyle } from "../../text/tokenise.ts";

const LABELS = 3, REASONS = 3;
/** A label less likely than this is left out, unless it is the best. */
const UNLIKELY = 0.01;

/** A model in the playground. */
export interface Player {
  name: string;
  /** What it learned from, in a few words. */
  about: string;
  normaliser: Normaliser & {
    alternatives?(tokens: readonly string[], count: number): Promise<Omit<LabelChoice, "span">[][]>;
  };
  tokenStyle: TokenStyle;
  hasSeen(token: string): boolean | undefined;
}

/** A label that a model might give a token. */
export interface LabelChoice {
  /** The label. */
  label: string;
  /** How many tokens it would replace: more than one for a merge. */
  span: number;
  /** Undefined where a system says no more than that it leaves the token alone. */
  probability?: number;
  /** Of the ranker: where the candidate came from. */
  sources?: string[];
  /** Of the ranker: by how much it won, or the features that did most to put it behind the winner. */
  why?: string;
}

export interface Reading {
  /** The edits that reach the threshold. */
  edits: Edit[];
  /** Those that only the threshold stops. */
  heldBack: Edit[];
  /** For each token, its best labels, best first. */
  choices: LabelChoice[][];
}

/** All the players read the same tokens, which are split as the first one's training set was. */
export function tokensFor([first]: readonly Player[], text: string): string[] {
  return styledForms(text, tokenise(text, first!.tokenStyle), first!.tokenStyle);
}

/** A candidate's log-odds are a sum over its features, so the gap between two candidates is one too. */
function gapBetween(winner: RankedCandidate, loser: RankedCandidate): string {
  const gaps = new Map<string, number>();
  for (const [{ reasons = [] }, sign] of [[winner, 1], [loser, -1]] as const) {
    for (const { about, contribution } of reasons) {
      gaps.set(about, (gaps.get(about) ?? 0) + sign * contribution);
    }
  }
  const most = commonest(gaps, REASONS).filter(([, gap], i) => i === 0 || gap >= 0.05);
  return `by ${(winner.logOdds! - loser.logOdds!).toFixed(1)}, most of all on: ` +
    most.map(([about, gap]) => `${about} (${gap.toFixed(1)})`).join("; ");
}

function rankerChoices(candidates: readonly RankedCandidate[]): LabelChoice[] {
  const [best, next] = candidates;
  return candidates.slice(0, LABELS).map((each, i) => ({
    label: each.candidate,
    span: each.end - each.start,
    probability: each.score,
    sources: each.sources,
    why: !next
      ? undefined
      : i === 0
      ? `Wins, ${(each.logOdds! - next.logOdds!).toFixed(1)} ahead of the next`
      : `Loses ${gapBetween(best!, each)}`,
  }));
}

/** With no `threshold`, the edits are those that the model makes by itself. */
export async function read(
  { normaliser }: Player,
  tokens: readonly string[],
  threshold?: number,
): Promise<Reading> {
  if (tokens.length === 0) return { edits: [], heldBack: [], choices: [] };
  if (normaliser instanceof Ranker) {
    const edits = normaliser.edits(tokens, threshold),
      explained = normaliser.explain(tokens, { reasons: true });
    const isFree = (edit: Edit): boolean =>
      edits.every(({ start, end }) => edit.end <= start || end <= edit.start);
    return {
      edits,
      heldBack: normaliser.edits(tokens, 0.1).filter(isFree),
      choices: explained.map(rankerChoices),
    };
  }
  const [proposed = []] = await normaliser.propose([{ tokens }]);
  const isSure = ({ confidence }: Edit): boolean => confidence >= (threshold ?? 0);
  const alternatives = await normaliser.alternatives?.(tokens, LABELS);
  const choices = tokens.map((token, i): LabelChoice[] => {
    if (alternatives) return alternatives[i]!.map((each) => ({ ...each, span: 1 }));
    const edit = proposed.find(({ start, end }) => start <= i && i < end);
    if (!edit) return [{ label: token, span: 1 }];
    return [{ label: edit.start === i ? edit.replacement : "", span: 1, probability: edit.confidence }];
  });
  return { edits: proposed.filter(isSure), heldBack: proposed.filter((edit) => !isSure(edit)), choices };
}

/** The choices that are worth showing beside the token. */
export function likely(choices: readonly LabelChoice[]): LabelChoice[] {
  return choices.filter(({ probability = 1 }, i) => i === 0 || probability >= UNLIKELY);
}
