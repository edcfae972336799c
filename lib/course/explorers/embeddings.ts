/** The explorer of embeddings: what lies near a word, and does an error lie near its correction? */
import { LexnormError, oneOf } from "../../base/errors.ts";
import { inputForm } from "../../data/convention.ts";
import { type DatasetChoice, loadDataset } from "../../data/dataset.ts";
import { live } from "../../display/live.ts";
import type { Output } from "../../display/output.ts";
import { asPlain } from "../../display/text.ts";
import { html, type Markup } from "../../display/widget/markup.ts";
import { Offer } from "../../display/widget/offer.ts";
import { MAX_TEXT, type Values } from "../../display/widget/view.ts";
import { widget } from "../../display/widget/widget.ts";
import { projectWords, shownWords, type WordPoint } from "../../embeddings/projection.ts";
import { cosine } from "../../embeddings/word_vectors.ts";
import type { RunRecord } from "../../experiments/record.ts";
import { Model } from "../../models/model.ts";
import { WordTagger } from "../../systems/word_gru/tagger.ts";
import { mapView, type Neighbour, neighboursOf, summaryOf, type WordMap } from "./map_view.ts";
import { datasetFor, isRun, runWithId } from "./subject.ts";
import { requestOf, WantedModel } from "./wanted_model.ts";

/** What has a map: a word-level run, its id, or a word-level model. */
export type Mappable = RunRecord | string | Model;

/** Where a map's words come from. */
export interface MapOptions {
  /** The reader's own dataset that a run or a loaded model was trained on. */
  dataset?: DatasetChoice;
}

/** A word of the map. */
export interface EmbeddingRow extends Omit<WordPoint, "near"> {
  /** The five of the map's words whose vectors are nearest, nearest first. */
  nearest: string[];
  /** Their cosines with it. Empty for an older record, whose `nearest` are those on the page. */
  cosines: number[];
}

async function mapOf(name: string, source: RunRecord | Model, options: MapOptions): Promise<WordMap> {
  const { tsne } = source instanceof Model
    ? await source.artefacts()
    : isRun(source)
    ? source.artefacts
    : { tsne: null };
  if (tsne) {
    const { before, after } = tsne as Required<WordMap>;
    return { name, after, ...JSON.stringify(before) !== JSON.stringify(after) && { before } };
  }
  if (!(source instanceof Model && source.normaliser instanceof WordTagger)) {
    throw new LexnormError(`${name} has no map of word vectors: it takes a word-level run or model.`);
  }
  const { train } = await live((monitor) => loadDataset(datasetFor([source], options), { monitor }));
  const shown = shownWords(train, source.convention);
  const vectors = await source.normaliser.vectorsOf(shown.map(({ word }) => word), train);
  return { name, after: await projectWords(shown, vectors, source.info.config.seed) };
}

const opened = async (source: Mappable): Promise<RunRecord | Model> =>
  typeof source === "string" ? await runWithId(source) : source;

/**
 * A row for each word of a run's or a model's map, with its correction and its neighbours.
 *
 * ```ts
 * const rows = await embeddingRows(await storedRun({ dataset: "twitter", embedding: "fasttext" }));
 * console.log(table(rows.filter(({ erroneous }) => erroneous), { limit: 5, digits: 2 }));
 * ```
 */
export async function embeddingRows(
  source: Mappable,
  { when = "after", ...options }: MapOptions & { when?: "before" | "after" } = {},
): Promise<EmbeddingRow[]> {
  const map = await mapOf("This", await opened(source), options);
  const points = map[oneOf("moment", when, ["before", "after"])] ?? map.after;
  return points.map(({ near: _, ...point }, i) => {
    const near = neighboursOf(points, i);
    return {
      ...point,
      nearest: near.map(({ index }) => points[index]!.word),
      cosines: near.flatMap(({ cosine }) => cosine ?? []),
    };
  });
}

/** Places any word among a map's words. That takes a live model, so for a run it offers to train one. */
function placer(
  source: RunRecord | Model,
  { after }: WordMap,
  { dataset }: MapOptions,
): (word: string, values: Values) => Promise<Neighbour[] | Markup> {
  let wanted: WantedModel | undefined, vectors: Float32Array[] | undefined;
  const offer = new Offer("Train this model", async (monitor) => void await wanted!.train(monitor));
  return async (word, values) => {
    const model = source instanceof Model
      ? source
      : (wanted ??= await WantedModel.find(await requestOf(source, dataset))).model;
    if (!model) return html`<p>A record holds no other word's vector.</p>${offer.draw(values)}`;
    const tagger = model.normaliser as WordTagger;
    const [own] = await tagger.vectorsOf([inputForm(word, model.convention)]);
    return (vectors ??= await tagger.vectorsOf(after.map((point) => point.word)))
      .map((vector, index) => ({ index, cosine: cosine(own!, vector) }))
      .sort((a, b) => b.cosine - a.cosine).slice(0, 5);
  };
}

function masked({ name, before, after }: WordMap): WordMap {
  const mask = (point: WordPoint): WordPoint => ({
    ...point,
    word: asPlain(point.word),
    correction: point.correction && asPlain(point.correction),
  });
  return { name: asPlain(name), before: before?.map(mask), after: after.map(mask) };
}

/**
 * A widget that maps word vectors, with each error joined to its correction. Search for a word, and switch between
 * the embeddings, and between before and after training.
 *
 * ```ts
 * const normal = await storedRun({ dataset: "twitter", embedding: "normal" });
 * const elmo = await storedRun({ dataset: "twitter", embedding: "elmo" });
 * console.log(await exploreEmbeddings({ normal, elmo }, { word: "u" }));
 * ```
 */
export async function exploreEmbeddings(
  sources: Readonly<Record<string, Mappable>>,
  { word = "", ...options }: MapOptions & { word?: string } = {},
): Promise<Output> {
  const isNamed = Object.getPrototypeOf(sources ?? 0) === Object.prototype && !isRun(sources);
  if (!isNamed || Object.keys(sources).length === 0) {
    throw new LexnormError("Give each run or model under a name, as in { normal, elmo }.");
  }
  if (typeof word !== "string" || word.length > MAX_TEXT) throw new LexnormError("`word` must be one word.");
  const maps: WordMap[] = [], placers: ReturnType<typeof placer>[] = [];
  for (const [name, given] of Object.entries(sources)) {
    const source = await opened(given), map = await mapOf(name, source, options);
    maps.push(map);
    placers.push(placer(source, map, options));
  }
  return widget(mapView({ maps, word, beyond: (map, typed, values) => placers[map]!(typed, values) }), {
    kind: "map",
    text: maps.map(({ name, after }) => asPlain(`${name}: ${summaryOf(after)}`)).join("\n"),
    data: { maps: maps.map(masked), word: asPlain(word) },
  });
}
