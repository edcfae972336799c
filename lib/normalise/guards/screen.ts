/** Looks at a trained model's edits among their rows, before each goes to the guards. docs/harm.md has the rules. */
import type { Document } from "../../data/document.ts";
import {
  isOtherLanguage,
  loadedVocabulary,
  loadVocabulary,
  type Vocabulary,
} from "../../spelling/vocabulary/mod.ts";
import type { Edit } from "../../systems/edit.ts";
import type { Normaliser } from "../../systems/normaliser.ts";
import { adviceOn } from "./screen/advice.ts";
import { dropsStop, isOutOfSense, withFullStop, withTextCapitals } from "./screen/fitting.ts";
import { caseOf } from "./screen/case.ts";
import { mayChangeCapitals } from "./screen/names.ts";
import { mayChange } from "./screen/rules.ts";
import { Row } from "./screen/row.ts";
import { Sample } from "./screen/sample.ts";
import { type Taught, Training } from "./screen/training.ts";

type ScreenedModel = Pick<Normaliser, "convention"> & Taught;

/** Several cleaners may share a model. */
const trainings = new WeakMap<ScreenedModel, Promise<Training>>();

export class Screen {
  readonly #sample = new Sample();
  #training?: Training;

  constructor(readonly model: ScreenedModel) {}

  /** The edits that may go on. Those of one row depend on no other row. */
  async passed(documents: readonly Document[], proposed: Edit[][]): Promise<Edit[][]> {
    const { model } = this, vocabulary = await loadVocabulary();
    for (const { tokens } of documents) this.#sample.add(tokens);
    // A model that learns from the text weighs right words for itself.
    if ("learn" in model) return proposed;
    const training = this.#training ??= await trainings.getOrInsertComputed(
      model,
      () => Training.of(model, vocabulary),
    );
    return proposed.map((edits, d) =>
      edits.length === 0 ? edits : this.#screened(documents[d]!.tokens, edits, training, vocabulary)
    );
  }

  /** Notes, for `advice` alone, a line that does not go through `passed`. It costs next to nothing. */
  read(line: string): void {
    this.#sample.add(line);
  }

  /** What to tell the user if the model does not fit the text that it has read. */
  advice(): string | undefined {
    const vocabulary = loadedVocabulary();
    return vocabulary && adviceOn(this.#sample.rows(), vocabulary, this.#training);
  }

  #screened(tokens: readonly string[], edits: Edit[], training: Training, vocabulary: Vocabulary): Edit[] {
    const row = new Row(tokens, edits, training, vocabulary),
      isForeign = isOtherLanguage(row.words, vocabulary);
    // The vocabulary can't judge a model of another language, but can keep it off English.
    if (!training.isEnglish) {
      if (!row.isFamiliar && !(training.isTiny && isForeign)) return [];
      return edits.filter((edit) =>
        !row.isSentence || !row.isRespelt(edit) || caseOf(row, edit).lesson.share >= 0.5
      );
    }
    if (isForeign) return [];

    return edits.flatMap((edit, e) => {
      // A short form's full stop goes or stays with the edit of the short form.
      if (dropsStop(row, edit) && edits[e - 1]?.end === edit.start && row.isRespelt(edits[e - 1]!)) return [];
      const found = caseOf(row, edit);
      if (!row.isRespelt(edit)) return mayChangeCapitals(found) ? edit : [];
      if (!mayChange(found) || isOutOfSense(found)) return [];
      const fitted = withFullStop(found, edits[e + 1]);
      if (!fitted || !row.isRespelt(fitted)) return [];
      if (row.takesCapitals || this.model.convention.case === "lower") return fitted;
      return withTextCapitals(row, fitted);
    });
  }
}
