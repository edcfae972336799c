/** Opens, from its bytes, a saved model whose system needs no tensors and no download. This runs anywhere. */
import { type ArchiveKind, decodeArchive, MAX_ARCHIVE_BYTES } from "../base/archive_format.ts";
import { InputError, quote } from "../base/errors.ts";
import type { Convention } from "../data/convention.ts";
import type { Document } from "../data/document.ts";
import { allBytes, type FileContent, sourceOf } from "../files/source.ts";
import type { Edit } from "../systems/edit.ts";
import { lookup } from "../systems/lookup.ts";
import { Normaliser, type TrainedNormaliser } from "../systems/normaliser.ts";
import type { Dictionary } from "../systems/post/dictionary.ts";
import { Ranker } from "../systems/ranker/ranker.ts";
import type { TokenStyle } from "../text/tokenise.ts";

/** The kind of archive that a model's file is. */
export const MODEL_KIND: ArchiveKind = { name: "model", format: 1 };

/** The parts of a model's file that are read here. Only the system that wrote `state` knows its type. */
interface StoredModel {
  info: { config: { system: string; post?: string[] }; own?: Record<string, string> };
  convention: Convention;
  tokenStyle: TokenStyle;
  dictionary: Dictionary;
  state: never;
}

/** A saved `ranker` or `lookup` model. It predicts as its system alone does, as the whole package's `Model` does. */
export class LightModel extends Normaliser {
  /** Made by {@link openLightModel}. */
  constructor(
    /** `ranker` or `lookup`. */
    readonly system: string,
    /** What the system trained. */
    readonly normaliser: TrainedNormaliser,
    /** How its training set was tokenised. */
    readonly tokenStyle: TokenStyle,
    /** The tokens that had exactly one label in training. */
    readonly dictionary: Dictionary,
  ) {
    super(normaliser.convention);
  }

  /** For each document, its edits in order. */
  propose(documents: readonly Document[]): Promise<Edit[][]> {
    return this.normaliser.propose(documents);
  }
}

/** Opens what the file of a `ranker` or `lookup` model holds. Any other system is refused by name. */
export async function openLightModel(content: FileContent): Promise<LightModel> {
  const source = sourceOf(content, "the model"), bytes = await allBytes(source, MAX_ARCHIVE_BYTES);
  const stored = decodeArchive<StoredModel>(source.name, bytes, MODEL_KIND);
  const { info: { config: { system, post = [] }, own = {} }, state, convention, tokenStyle, dictionary } =
    stored;
  const [ownPart] = [...Object.keys(own), ...post];
  if (ownPart !== undefined) {
    throw new InputError(
      source.name,
      `this model has the part ${
        quote(ownPart)
      }, so it needs the whole package: open it with lexnorm's loadModel`,
    );
  }
  if (system !== "ranker" && system !== "lookup") {
    throw new InputError(
      source.name,
      `a ${quote(system)} model needs the whole package: give its path to lexnorm, which runs on Deno. ` +
        "lexnorm-clean opens ranker and lookup models",
    );
  }
  const normaliser = system === "ranker"
    ? new Ranker(state, convention)
    : await lookup.restore(state, convention);
  return new LightModel(system, normaliser, tokenStyle, dictionary);
}
