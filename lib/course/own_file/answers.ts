/** A review whose answers live in a dictionary's file, which the reader may edit too. */
import { countOf } from "../../base/collections.ts";
import { isFile, keepCopy, writeAtomically } from "../../base/files.ts";
import { fileSha256, sha256 } from "../../base/hash.ts";
import type { Pair } from "../../files/list_formats.ts";
import { readPairs } from "../../files/lists.ts";
import { type Answer, answerFor, termKey } from "../../files/variants.ts";
import { UserDictionary } from "../../normalise/dictionary.ts";
import { dictionaryFile, Review, type Term } from "../../normalise/terms/mod.ts";

/** The answers to listed terms that a dictionary's pairs amount to, in its order, and the pairs that are left over. */
function answersIn(pairs: readonly Pair[], terms: readonly Term[]): { answers: Answer[]; others: Pair[] } {
  const listed = new Map(terms.map((term) => [term.from, term])),
    keys = countOf(pairs.map(([from]) => termKey(from)));
  // A term with an answer for each way of writing it has no one answer.
  const left = new Map(pairs.filter(([from]) => keys.get(termKey(from)) === 1)), plain = new Set(left.keys());
  const answers = [...left].filter(([from]) => listed.has(from)).map(([from, to]): Answer => {
    const variants = listed.get(from)!.variants.filter((each) =>
      left.get(each.from) === answerFor(each, from, to)
    );
    return { from, to, variants };
  });
  for (const { from, variants } of answers) {
    for (const each of [{ from }, ...variants]) left.delete(each.from);
  }
  return { answers, others: pairs.filter(([from]) => left.has(from) || !plain.has(from)) };
}

export class AnswerFile {
  #review: Review;
  /** What the file has beside the review's answers, such as the reader's own lines. They stay as they are. */
  #others: Pair[] = [];
  #checksum = "";

  constructor(readonly path: string, private readonly terms: readonly Term[]) {
    this.#review = new Review(terms);
  }

  /** The review as the file now has it. */
  async read(): Promise<Review> {
    const checksum = isFile(this.path) ? await fileSha256(this.path) : "";
    if (checksum === this.#checksum) return this.#review;
    const { answers, others } = answersIn(checksum ? await readPairs(this.path) : [], this.terms);
    const settled = new Set(others.map(([from]) => termKey(from)));
    [this.#others, this.#checksum] = [others, checksum];
    this.#review = new Review(this.terms.filter(({ from }) => !settled.has(from)), { answers });
    return this.#review;
  }

  /**
   * Changes the review, and saves it. A file that holds more than its pairs, such as a column of notes, is first kept
   * under another name, which is returned.
   */
  async change(work: (review: Review) => void): Promise<string | undefined> {
    const review = await this.read();
    const asRead = dictionaryFile(this.#checksum ? await readPairs(this.path) : [], "csv");
    // Should anything below fail, the review is read from the file again.
    this.#checksum = "unsaved";
    work(review);
    const settled = new Set(this.#others.map(([from]) => termKey(from)));
    const pairs = [...this.#others, ...review.pairs().filter(([from]) => !settled.has(termKey(from)))];
    // Refuses what no cleaner could load, such as an answer with more numbers than its pattern.
    new UserDictionary(pairs);
    const bytes = dictionaryFile(pairs, "csv"), kept = await keepCopy(this.path, asRead);
    await writeAtomically(this.path, bytes);
    this.#checksum = sha256(bytes);
    return kept;
  }
}
