/** Trains IHS_RD (Supranovich and Patsepnia 2015). */
import { MEGABYTE, readText } from "../../base/files.ts";
import { tick } from "../../base/monitor.ts";
import { choice, flag, real, type SettingTable, whole } from "../../base/settings.ts";
import { isChange } from "../../data/convention.ts";
import { canonicalText, type LabelledDocument } from "../../data/document.ts";
import type { Job } from "../../data/job.ts";
import { type PrecisionRecall, score } from "../../evaluation/metrics.ts";
import { type CrfExample, trainCrf } from "../../learn/crf.ts";
import { current } from "../../learn/features.ts";
import { crossFolds } from "../../learn/folds.ts";
import { countNgrams, NgramCounter, Ngrams } from "../../learn/ngrams.ts";
import { type RankingExample, trainRankingSvm } from "../../learn/svm.ts";
import { countSlips } from "../../spelling/channel/mod.ts";
import { englishWords } from "../../spelling/english.ts";
import { inferTokenStyle } from "../../text/token_style.ts";
import { tokenise } from "../../text/tokenise.ts";
import type { System } from "../system.ts";
import { CanonicalLexicon } from "./canonical.ts";
import { Corrector, SVM_FEATURES } from "./did_you_mean.ts";
import { crfAttributes, crfFeatures, FEATURE_SETS, type FeatureSet } from "./features.ts";
import { countChanges, countPairs, NormalisationLexicon, pairsIn, type VariantCounts } from "./lexicon.ts";
import { type IhsFeatures, needsOf } from "./needs.ts";
import { CAND, IhsNormaliser } from "./normaliser.ts";
import type { IhsState } from "./state.ts";
import { parseVarcon } from "./varcon.ts";
import { neighbours, withInitialOf } from "./words.ts";

/** What `--set` can change of `ihs`. */
export type IhsSettings = {
  readonly features: FeatureSet;
  readonly l2: number;
  readonly iterations: number;
  readonly outOfFold: boolean;
  readonly american: boolean;
  readonly didYouMean: boolean;
  readonly threshold: number;
};

const SETTINGS: SettingTable<IhsSettings> = {
  features: choice("the CRF's features, as in the rows of IHS_RD's Table 1", "all", FEATURE_SETS),
  l2: real("the CRF's penalty on squared weights", 0.1, [0.0001, 1000]),
  iterations: whole("the most steps of L-BFGS for the CRF", { quick: 40, cpu: 200, paper: 200 }, [1, 10_000]),
  outOfFold: flag("whether the CRF learns from a lexicon that lacks the document at hand", false),
  american: flag("whether to spell as Americans do, which downloads VarCon", false),
  didYouMean: flag("whether to correct words that no lexicon knows", true),
  threshold: real("the least confidence at which did-you-mean corrects", 0.5, [0, 1]),
};

const FOLDS = 10;
const MAX_VARCON_BYTES = 2 * MEGABYTE;

/** What the CRF and did-you-mean both learn from. */
interface Material {
  job: Job<IhsSettings>;
  canonical: CanonicalLexicon;
  listed: VariantCounts;
  features: IhsFeatures;
}

function lexiconOf(documents: readonly LabelledDocument[], { job, listed }: Material): NormalisationLexicon {
  return new NormalisationLexicon(countChanges(documents, job.convention.case), listed, job.convention.case);
}

async function crfExamples(material: Material): Promise<CrfExample[]> {
  const { job: { documents, convention, settings, monitor }, canonical } = material;
  const folds = settings.outOfFold ? crossFolds(documents, FOLDS) : [{ kept: documents, heldOut: documents }];
  const examples: CrfExample[] = [], task = "Describing tokens";
  for (const { kept, heldOut } of folds) {
    const sources = {
      features: material.features.crf,
      lexicon: lexiconOf(kept, material),
      canonical,
      convention,
    };
    for (const { tokens, labels } of heldOut) {
      examples.push({
        attributes: crfAttributes(tokens, sources),
        labels: tokens.map((token, i) => isChange(token, labels[i]!, convention.case) ? CAND : 0),
      });
      await tick(monitor, { task, done: examples.length, total: documents.length, unit: "documents" });
    }
  }
  return examples;
}

/** The bigrams of the unlabelled text, if there is any. */
async function corpusBigrams({ documents, resources, monitor }: Job): Promise<Ngrams | undefined> {
  const texts = await resources.corpus(), style = inferTokenStyle(documents), counter = new NgramCounter();
  for (const [i, text] of texts.entries()) {
    counter.add(tokenise(text.toLowerCase(), style).map((token) => token.text));
    await tick(monitor, { task: "Counting bigrams", done: i + 1, total: texts.length, unit: "texts" });
  }
  return texts.length > 0 ? new Ngrams(counter.table()) : undefined;
}

/** The SVM learns from the words that would reach it if their documents were new: each fold's, given the others. */
async function trainDidYouMean(material: Material): Promise<IhsState["didYouMean"]> {
  const { job, canonical, listed, features } = material, { documents, convention, monitor } = job;
  const corpus = await corpusBigrams(job), listedSlips = countSlips(pairsIn(listed));
  const learnFrom = (known: readonly LabelledDocument[]) => {
    const lexicon = lexiconOf(known, material), slips = [listedSlips, countSlips(pairsIn(lexicon.trained))];
    const language = corpus ?? countNgrams(known.map((text) => canonicalText(text).toLowerCase().split(" ")));
    return { lexicon, slips, language };
  };
  const examples: RankingExample[] = [];
  let done = 0;
  for (const { kept, heldOut } of crossFolds(documents, FOLDS)) {
    const { lexicon, slips, language } = learnFrom(kept),
      corrector = new Corrector({ canonical, slips, language }, features.svm);
    for (const { tokens, labels } of heldOut) {
      tokens.forEach((token, i) => {
        const rivals = lexicon.has(token) ? [] : corrector.corrections(token, ...neighbours(labels, i));
        const right = rivals.findIndex(({ word }) =>
          !isChange(withInitialOf(token, word, convention), labels[i]!, convention.case)
        );
        // Where no rival is right, the best that it can do is to leave the word alone.
        if (rivals.length > 1) {
          examples.push({ rows: rivals.map((r) => r.features), right: Math.max(right, 0) });
        }
      });
      await tick(monitor, {
        task: "Correcting words",
        done: ++done,
        total: documents.length,
        unit: "documents",
      });
    }
  }
  const svm = await trainRankingSvm(examples, { width: features.svm.length, cost: 1, monitor });
  const { slips, language } = learnFrom(documents);
  return { slips, language: language.table, svm, threshold: job.settings.threshold };
}

/** The dataset's word list or, where it has none, the built-in English one; and the user's words. */
async function canonicalWords({ resources }: Job): Promise<string[]> {
  return [...resources.dataset.resources.words ? [] : englishWords().keys(), ...await resources.words()];
}

/** How well the CRF alone finds the tokens that should change, whatever they become. */
function candidateScores(normaliser: IhsNormaliser, gold: readonly LabelledDocument[]): PrecisionRecall {
  const marked = (tokens: readonly string[], changes: boolean[]): LabelledDocument => ({
    tokens: tokens.map(() => "NOT_CAND"),
    labels: changes.map((change) => change ? "CAND" : "NOT_CAND"),
  });
  return score(
    gold.map(({ tokens, labels }) =>
      marked(tokens, tokens.map((token, i) => isChange(token, labels[i]!, normaliser.convention.case)))
    ),
    gold.map(({ tokens }) => marked(tokens, normaliser.explain(tokens).map((step) => step.candidate))),
  ).paper;
}

/** A CRF that tags candidates, a lexicon that replaces them, American spelling, and did-you-mean for the rest. */
export const ihs: System<IhsSettings, IhsState> = {
  name: "ihs",
  version: 1,
  settings: SETTINGS,
  tuned: ({ dataset }) => ({ american: dataset.american }),
  uses: ({ didYouMean }) => didYouMean ? ["words", "lexicon", "corpus"] : ["words", "lexicon"],
  async train(job) {
    const { documents, convention, resources, monitor, settings } = job;
    const varcon = settings.american
      ? await readText(await resources.fetch("lexicons/varcon.txt"), MAX_VARCON_BYTES, "latin1")
      : "";
    const canonical = new CanonicalLexicon(await canonicalWords(job));
    const features = {
      crf: crfFeatures(settings.features),
      svm: settings.didYouMean ? current(SVM_FEATURES) : [],
    };
    const material = {
      job,
      canonical,
      features,
      listed: countPairs(await resources.lexicons(), convention.case),
    };
    const { l2, iterations } = settings;
    const crf = await trainCrf(await crfExamples(material), { labels: 2, l2, iterations, monitor });
    const state: IhsState = {
      features: settings.features,
      words: canonical.words,
      trained: countChanges(documents, convention.case),
      listed: material.listed,
      crf: crf.state,
      spellings: parseVarcon(varcon),
      didYouMean: settings.didYouMean ? await trainDidYouMean(material) : undefined,
      needs: needsOf(features),
    };
    const normaliser = new IhsNormaliser(state, convention, canonical);
    return {
      normaliser,
      artefacts: (scored) => Promise.resolve({ crf: candidateScores(normaliser, scored) }),
    };
  },
  restore: (state, convention) => Promise.resolve(new IhsNormaliser(state, convention)),
};
