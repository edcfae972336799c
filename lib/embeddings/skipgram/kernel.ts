/**
 * The inner loop of skip-gram, as WebAssembly text with vector instructions.
 *
 * Threads share out the table's columns, not the text. Each scores a step's pairs over its own slices, waits for the
 * others, adds up all the slices' scores in one fixed order, and updates its own slices. So no number is written by
 * two threads, and the result is the same with any number of them.
 */
import { range } from "../../base/collections.ts";
import { BLOCK, GROUP, GROUPS_A_STEP, type Layout } from "./layout.ts";

/** How often a thread looks for the others before it sleeps. */
const SPINS = 20_000;

/** A constant, a local such as `$i`, or an instruction. */
type Value = number | string;

const value = (v: Value): string =>
  typeof v === "number" ? `(i32.const ${v})` : v.startsWith("$") ? `(local.get ${v})` : v;
const op = (name: string, ...operands: Value[]): string => `(${name} ${operands.map(value).join(" ")})`;
const set = (local: string, to: Value): string => op(`local.set ${local}`, to);
const add = (...terms: Value[]): Value => terms.reduce((a, b) => op("i32.add", a, b));
const times = (a: Value, b: Value): string => op("i32.mul", a, b);
const splat = (constant: number): string => `(f32x4.splat (f32.const ${constant}))`;
const multiplyAdd = (a: Value, b: Value, c: Value): string => op("f32x4.relaxed_madd", a, b, c);
const each = (count: number, code: (i: number) => string): string => range(count).map(code).join("\n");
const locals = (type: string, names: string[], kind = "local"): string =>
  names.map((name) => `(${kind} $${name} ${type})`).join(" ");
const numbered = (name: string, count: number): string[] => range(count).map((i) => name + i);
const func = (name: string, parameters: string, integers: string, ...body: string[]): string =>
  `(func $${name} ${locals("i32", parameters.split(" "), "param")} ${locals("i32", integers.split(" "))}
    ${body.join("\n")})`;

/** Runs the body at least once. */
function loop(counter: string, [from, to, step = 1]: [Value, Value, Value?], ...body: string[]): string {
  return `${set(counter, from)} (loop ${body.join("\n")} ${set(counter, add(counter, step))}
    (br_if 0 ${op("i32.lt_u", counter, to)}))`;
}

const sliceAt = ({ at, sliceBytes }: Layout): Value => add(at.table, times("$slice", sliceBytes));
const rowAt = ({ sliceWidth }: Layout, row: Value): Value => add("$base", times(row, 4 * sliceWidth));

/** Sets row `to` to a weighted sum of `count` rows or, if `adds`, adds the sum to it. Weights are `stride` apart. */
function combine(layout: Layout, name: string, adds: boolean): string {
  const lanes = BLOCK / 4,
    load = (address: string, k: number): string => op(`v128.load offset=${16 * k}`, address);
  return func(
    name,
    "base to rows count weights stride",
    "end target source row weight",
    locals("v128", ["factor", ...numbered("sum", lanes)]),
    set("$end", add("$base", 4 * layout.sliceWidth)),
    loop(
      "$base",
      ["$base", "$end", 4 * BLOCK],
      set("$target", rowAt(layout, "$to")),
      set("$weight", "$weights"),
      each(lanes, (k) => set(`$sum${k}`, adds ? load("$target", k) : splat(0))),
      loop(
        "$row",
        ["$rows", add("$rows", times("$count", 4)), 4],
        set("$source", rowAt(layout, op("i32.load", "$row"))),
        set("$factor", op("v128.load32_splat", "$weight")),
        set("$weight", add("$weight", "$stride")),
        each(lanes, (k) => set(`$sum${k}`, multiplyAdd("$factor", load("$source", k), `$sum${k}`))),
      ),
      each(lanes, (k) => op(`v128.store offset=${16 * k}`, "$target", `$sum${k}`)),
    ),
  );
}

/** Writes the products of two hidden vectors with four output vectors, as two runs of four scores. */
function products(layout: Layout): string {
  const rowBytes = 4 * layout.sliceWidth;
  const pick = (lanes: number[], a: Value, b: Value): string =>
    op(`i8x16.shuffle ${lanes.flatMap((lane) => range(4).map((byte) => 4 * lane + byte)).join(" ")}`, a, b);
  const addPairs = (a: Value, b: Value): string =>
    op("f32x4.add", pick([0, 2, 4, 6], a, b), pick([1, 3, 5, 7], a, b));
  return func(
    "products",
    "base hidden rows scores",
    "column u0 u1 u2 u3",
    locals("v128", ["h0", "h1", "u", ...numbered("sum", 8)]),
    set("$hidden", rowAt(layout, "$hidden")),
    each(4, (j) => set(`$u${j}`, rowAt(layout, op(`i32.load offset=${4 * j}`, "$rows")))),
    loop(
      "$column",
      [0, rowBytes, 16],
      each(2, (i) => set(`$h${i}`, op(`v128.load offset=${i * rowBytes}`, add("$hidden", "$column")))),
      each(4, (j) =>
        set("$u", op("v128.load", add(`$u${j}`, "$column"))) +
        each(2, (i) => set(`$sum${4 * i + j}`, multiplyAdd(`$h${i}`, "$u", `$sum${4 * i + j}`)))),
    ),
    each(2, (i) =>
      set("$h0", addPairs(`$sum${4 * i}`, `$sum${4 * i + 1}`)) +
      set("$h1", addPairs(`$sum${4 * i + 2}`, `$sum${4 * i + 3}`)) +
      op(`v128.store offset=${4 * i * layout.outputs}`, "$scores", addPairs("$h0", "$h1"))),
  );
}

/** Points `$parts` and `$count` at the input rows of word `$i` of the group. */
function findParts({ at }: Layout): string {
  const start = (offset: number): string =>
    op(`i32.load offset=${at.starts + offset}`, times(op("i32.load", add("$plan", times("$i", 4))), 4));
  return set("$parts", add(at.parts, times(start(0), 4))) + set("$count", op("i32.sub", start(4), start(0)));
}

/** Over one slice: makes each word's hidden vector the mean of its input rows, and scores it against the outputs. */
function forward(layout: Layout): string {
  const { outputs } = layout, hidden = add(layout.row.hidden, times("$group", GROUP), "$i");
  return func(
    "forward",
    "base group plan scores",
    "i j parts count",
    loop(
      "$i",
      [0, GROUP],
      findParts(layout),
      // Until it is written, the place of the scores holds the mean's weight.
      op("f32.store", "$scores", op("f32.div", "(f32.const 1)", op("f32.convert_i32_u", "$count"))),
      op("call $assign", "$base", hidden, "$parts", "$count", "$scores", 0),
    ),
    loop(
      "$j",
      [0, 4 * outputs, 16],
      loop(
        "$i",
        [0, GROUP, 2],
        op(
          "call $products",
          "$base",
          hidden,
          add("$plan", 4 * GROUP, "$j"),
          add("$scores", times("$i", 4 * outputs), "$j"),
        ),
      ),
    ),
  );
}

/** Turns the slices' scores, `stride` apart, into each pair's `weight · (label - sigmoid(score))`. */
function gradients({ at, outputs, slices }: Layout, stride: number): string {
  const pair = add(times("$i", 4 * outputs), "$j");
  return func(
    "gradients",
    "plan scores gradients",
    "i j",
    locals("v128", ["x"]),
    loop(
      "$i",
      [0, GROUP],
      loop(
        "$j",
        [0, 4 * outputs, 16],
        set("$x", splat(0)),
        each(
          slices,
          (s) => set("$x", op("f32x4.add", "$x", op(`v128.load offset=${s * stride}`, add("$scores", pair)))),
        ),
        // exp(-score): a short series for exp(-score / 64), squared six times.
        set(
          "$x",
          op("f32x4.mul", op("f32x4.pmin", op("f32x4.pmax", "$x", splat(-12)), splat(12)), splat(-1 / 64)),
        ),
        set(
          "$x",
          [1 / 6, 1 / 2, 1, 1].reduce((sum, term) => multiplyAdd(sum, "$x", splat(term)), splat(1 / 24)),
        ),
        each(6, () => set("$x", op("f32x4.mul", "$x", "$x"))),
        set("$x", op("f32x4.div", splat(1), op("f32x4.add", splat(1), "$x"))),
        set("$x", op("f32x4.sub", op(`v128.load offset=${at.labels}`, "$j"), "$x")),
        set("$x", op("f32x4.mul", "$x", op(`v128.load offset=${4 * (GROUP + outputs)}`, add("$plan", pair)))),
        op("v128.store", add("$gradients", pair), "$x"),
      ),
    ),
  );
}

/** Over one slice: adds each word's correction to all its input rows, then corrects the outputs. */
function backward(layout: Layout): string {
  const { at, outputs, row } = layout, outputRows = add("$plan", 4 * GROUP);
  const hiddenRows = add(at.scratchRows, times("$group", 4 * GROUP));
  const correctionRow = at.scratchRows + 4 * GROUP * GROUPS_A_STEP;
  const ofWord = add("$gradients", times("$i", 4 * outputs));
  return func(
    "backward",
    "base group plan gradients",
    "i j parts count",
    loop(
      "$i",
      [0, GROUP],
      op("call $assign", "$base", row.correction, outputRows, outputs, ofWord, 4),
      findParts(layout),
      loop(
        "$j",
        ["$parts", add("$parts", times("$count", 4)), 4],
        op("call $accumulate", "$base", op("i32.load", "$j"), correctionRow, 1, at.one, 0),
      ),
    ),
    loop(
      "$j",
      [0, 4 * outputs, 4],
      op(
        "call $accumulate",
        "$base",
        op("i32.load", add(outputRows, "$j")),
        hiddenRows,
        GROUP,
        add("$gradients", "$j"),
        4 * outputs,
      ),
    ),
  );
}

/** Returns once every thread has called it. The barrier is a count of arrivals, then a count of meetings. */
function meet({ at }: Layout): string {
  const arrivals = at.barrier, meetings = at.barrier + 4;
  const isOver = op("i32.ne", op("i32.atomic.load", meetings), "$meeting");
  return func(
    "meet",
    "threads",
    "meeting spins",
    set("$meeting", op("i32.atomic.load", meetings)),
    `(if ${op("i32.eq", add(op("i32.atomic.rmw.add", arrivals, 1), 1), "$threads")} (then
      ${op("i32.atomic.store", arrivals, 0)}
      ${op("i32.atomic.store", meetings, add("$meeting", 1))}
      (drop ${op("memory.atomic.notify", meetings, -1)})
      (return)))`,
    loop("$spins", [0, SPINS], `(if ${isOver} (then (return)))`),
    // The notice of an earlier meeting may come late, so waking proves nothing.
    `(loop (drop ${op("memory.atomic.wait32", meetings, "$meeting", "(i64.const -1)")})
      (br_if 0 ${op("i32.eqz", isOver)}))`,
  );
}

/** The module, whose `run(thread, threads, steps)` carries out a round's plan. All its threads must call it. */
export function kernelText(layout: Layout, pages: number): string {
  const { at, slices, groupBytes } = layout;
  const groupScores = 4 * GROUP * layout.outputs, stepScores = GROUPS_A_STEP * groupScores;
  const plan = add(at.plan, times(add(times("$step", GROUPS_A_STEP), "$group"), groupBytes));
  const ofGroup = times("$group", groupScores);
  const scores = add(at.scores, times(op("i32.and", "$step", 1), slices * stepScores), ofGroup);
  const ownGradients = add(at.gradients, times("$thread", stepScores), ofGroup);
  const eachGroup = (body: string): string => loop("$group", [0, GROUPS_A_STEP], body);
  const eachOwnSlice = (body: string): string =>
    loop("$slice", ["$thread", slices, "$threads"], eachGroup(body));
  const run = func(
    "run",
    "thread threads steps",
    "step slice group",
    loop(
      "$step",
      [0, "$steps"],
      eachOwnSlice(
        op("call $forward", sliceAt(layout), "$group", plan, add(scores, times("$slice", stepScores))),
      ),
      op("call $meet", "$threads"),
      eachGroup(op("call $gradients", plan, scores, ownGradients)),
      eachOwnSlice(op("call $backward", sliceAt(layout), "$group", plan, ownGradients)),
    ),
    op("call $meet", "$threads"),
  );
  return `(module
    (import "shared" "memory" (memory ${pages} ${pages} shared))
    ${combine(layout, "assign", false)} ${combine(layout, "accumulate", true)} ${products(layout)}
    ${forward(layout)} ${gradients(layout, stepScores)} ${backward(layout)} ${meet(layout)} ${run}
    (export "run" (func $run)))`;
}
