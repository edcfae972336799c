import assert from "node:assert/strict";
import * as fc from "fast-check";
import { isEnglish } from "../../lib/spelling/english.ts";
import { inferTokenStyle } from "../../lib/text/token_style.ts";
import { PLAIN_STYLE, styledForms, tokenise } from "../../lib/text/tokenise.ts";

const styleOf = (...texts: string[]) => inferTokenStyle(texts.map((text) => ({ tokens: text.split(" ") })));
const split = (text: string, style = PLAIN_STYLE) =>
  styledForms(text, tokenise(text, style), style).join(" ");

const TREEBANK = styleOf(
  "dr. saw a `` cut '' at # 2 .",
  "dr. said so.he left , so.she did .",
  "a.m. and a.m. or p.m. but.not then.again .",
);
const SPACED = styleOf("#2 pump w/ #3 hose w/ r&r r&r #1");

Deno.test("the plain style keeps words, numbers, links and tags whole", () => {
  assert.equal(
    split("Ee’s x-ray (3/8, 12.5)--see https://a.example/b?c @al #go... cafe\u0301!"),
    "Ee's x-ray ( 3/8 , 12.5 ) -- see https://a.example/b?c @al #go ... cafe\u0301 !",
  );
});

Deno.test("raw text is split as the dataset was", () => {
  const text = 'Dr. saw "it" w/ #4 r&r at 6 a.m. in.out, said the dr.';
  assert.equal(split(text, TREEBANK), "Dr. saw `` it '' w / # 4 r & r at 6 a.m. in.out , said the dr .");
  assert.equal(split(text, SPACED), 'Dr . saw " it " w/ #4 r&r at 6 a . m . in . out , said the dr .');
});

Deno.test("tokens are slices of the text, with only white space between them", () => {
  const unit = fc.oneof(
    fc.constantFrom(..."ab1 .'-/#@\"\n\u0301", "dr", "😀"),
    fc.string({ unit: "binary", maxLength: 1 }),
  );
  const covers = fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
    for (const style of [PLAIN_STYLE, TREEBANK, SPACED]) {
      let done = 0;
      for (const token of tokenise(text, style)) {
        assert.ok(token.start >= done && text.slice(done, token.start).trim() === "");
        assert.equal(token.text, text.slice(token.start, done = token.end));
      }
      assert.equal(text.slice(done).trim(), "");
    }
  });
  fc.assert(covers, { seed: 1, numRuns: 300 });
});

Deno.test("English includes possessives, contractions and compounds", () => {
  assert.deepEqual(
    ["Miner's", "didn't", "and/or", "Friday", "sholder", "x-"].filter((word) => !isEnglish(word)),
    [
      "sholder",
      "x-",
    ],
  );
});
