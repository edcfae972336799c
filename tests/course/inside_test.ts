import { equal, ok, rejects, throws } from "node:assert/strict";
import { byHand, datasetOf, insideBert, insideElmo, insideFlagger, insideSpeller } from "../../lib/mod.ts";
import { loadDataset, randomVectors, tf, toyTagger, trainModel } from "../../lib/mod.ts";

// Notebooks 06 and 08 assert that the opened weights give the library's answers. These are the refusals.
const { assertSame, softmax, walk } = byHand;
const few = datasetOf((await loadDataset("sample")).train.slice(0, 12));
const train = (options) => trainModel(few, { preset: "quick", ...options });
const refused = (message) => ({ name: "LexnormError", message });

Deno.test("the plain GRU is the library's, and assertSame tells when two things are not", async () => {
  const toy = await toyTagger({ inputs: 4, hidden: 3, labels: 2 }),
    words = randomVectors("normal", { width: 4 });
  const vectors = ["his", "l", "leg"].map((word) => [...words.vectorOf(word)]);
  const forward = (await toy.states(vectors)).map((state) => state.slice(0, 3));
  assertSame(walk(vectors, toy.forward), forward);
  throws(() => assertSame(walk(vectors, toy.backward), forward), refused(/Our number 0/));
  throws(() => assertSame([1, NaN], [1, NaN]), refused(/Our number 1 is NaN/));
  throws(() => assertSame([1], [1, 2]), refused(/1 numbers/));
  assertSame(softmax([1000, 1000]), [0.5, 0.5]);
});

Deno.test("a model of another kind is refused", async () => {
  const lookup = await train({ system: "lookup" });
  for (const open of [insideElmo, insideBert, insideSpeller, insideFlagger]) {
    await rejects(open(lookup), refused(new RegExp(`^${open.name} needs`)));
  }
});

Deno.test("a character network refuses a token that it can't read, and leaves no tensor behind", async () => {
  const settings = { epochs: 1, layers: 2, hidden: 4, "flagger.epochs": 1 };
  using model = await train({ system: "char-gru", flagger: true, settings });
  await rejects(insideSpeller(model), refused(/this has 2/));
  const flagger = await insideFlagger(model), before = tf.memory().numTensors;
  for (const token of ["", "日本", "e".repeat(49)]) {
    throws(() => flagger.vectorsOf(token), refused(/never asked/));
  }
  equal((await flagger.chances("ee"))[0].length, 2);
  equal(tf.memory().numTensors, before);
});

Deno.test("a BERT refuses what is not its piece, and a text that is too long", async () => {
  using model = await train({ system: "bert-ff", settings: { epochs: 1, "embedding.epochs": 1 } });
  const bert = await insideBert(model);
  ok(bert.piecesOf("sholder").length > 1);
  await rejects(bert.read(["sholder"]), refused(/not one of this BERT's pieces/));
  await rejects(bert.read(Array(129).fill("[MASK]")), refused(/1 to 128 pieces/));
});
