import { existsSync } from "node:fs";
import type { Command } from "commander";
import { commonest, countOf } from "../base/collections.ts";
import { InputError, LexnormError, quote } from "../base/errors.ts";
import { checkedPredictions, isDevelopment, isRun, runWithId } from "../course/explorers/subject.ts";
import { DATASET_NAMES } from "../data/catalogue.ts";
import { fold, inferCase, type LetterCase } from "../data/convention.ts";
import { developmentSplit, loadDataset } from "../data/dataset.ts";
import type { LabelledDocument } from "../data/document.ts";
import { readLabelled } from "../data/formats/mod.ts";
import { asPlain } from "../display/text.ts";
import { countEffects, type DisagreementRow, listDisagreements } from "../evaluation/error_rows.ts";
import { misalignment, score } from "../evaluation/metrics.ts";
import { pairedDifference } from "../evaluation/paired.ts";
import type { RunRecord } from "../experiments/record.ts";
import { print, printColumns, printJson, terminalMonitor } from "./terminal.ts";

const EXAMPLES = 5;

export function compareCommand(program: Command): void {
  program.command("compare").description("test whether one system beats another, and see where they differ")
    .argument("<gold>", "a dataset's name, or a labelled file")
    .argument("<a>", "a run's id, or a file of predictions")
    .argument("<b>", "another")
    .option("--json", "print one JSON object")
    .action(compare);
}

async function readGold(
  name: string,
  dev: boolean,
): Promise<{ gold: readonly LabelledDocument[]; case: LetterCase }> {
  if (DATASET_NAMES.some((known) => known === name.toLowerCase())) {
    const dataset = await loadDataset(name, { monitor: terminalMonitor() });
    return { gold: (dev ? developmentSplit(dataset) : dataset).test, case: dataset.case };
  }
  if (!existsSync(name)) {
    throw new LexnormError(`${quote(name)} is neither a file nor one of: ${DATASET_NAMES.join(", ")}.`);
  }
  const gold = await readLabelled(name);
  return { gold, case: inferCase(gold) };
}

function readSystem(name: string): Promise<RunRecord | LabelledDocument[]> {
  return /^[\da-f]+$/.test(name) && !existsSync(name) ? runWithId(name) : readLabelled(name);
}

/** The commonest changes among the rows, as `u → you (3)`. */
function examplesOf(rows: readonly DisagreementRow[], letterCase: LetterCase): string {
  const changes = rows.map((row) => fold(`${row.token} → ${row[row.by] || "∅"}`, letterCase));
  return asPlain(commonest(countOf(changes), EXAMPLES).map(([change, n]) => `${change} (${n})`).join(", "));
}

async function compare(goldName: string, a: string, b: string, { json }: { json?: boolean }): Promise<void> {
  const systems = [await readSystem(a), await readSystem(b)];
  const judge = { ...await readGold(goldName, isDevelopment(systems)), hasSeen: (): boolean => false };
  const [first, second] = systems.map((system, i) => {
    if (isRun(system)) return checkedPredictions(system, judge.gold);
    const problem = misalignment(judge.gold, system);
    if (problem) throw new InputError(i === 0 ? a : b, `it does not match ${goldName}: ${problem}`);
    return system;
  }) as [LabelledDocument[], LabelledDocument[]];

  const paired = pairedDifference(judge.gold, [first], [second]),
    rows = listDisagreements(judge, [first, second]);
  const sides = {
    a: { f1: score(judge.gold, first).paper.f1, ...countEffects(rows, "first") },
    b: { f1: score(judge.gold, second).paper.f1, ...countEffects(rows, "second") },
  };
  if (json) return await printJson({ ...paired, ...sides });

  const fixed = (value: number): string => value.toFixed(4);
  await printColumns([
    ["", "F1 (paper)", "system"],
    ["A", fixed(sides.a.f1), asPlain(a)],
    ["B", fixed(sides.b.f1), asPlain(b)],
  ]);
  await print(
    `\nA less B: ${fixed(paired.difference)}, 95% interval ${fixed(paired.low)} to ${fixed(paired.high)}, ` +
      `p = ${paired.p.toFixed(3)} (paired bootstrap)\n\n`,
  );
  await printColumns([
    ["", "tokens", "commonest"],
    ...(["mends", "breaks"] as const).flatMap((effect) =>
      Object.entries({ A: "first", B: "second" }).map(([letter, by]) => {
        const own = rows.filter((row) => row.by === by && row.effect === effect);
        return [`only ${letter} ${effect}`, own.length, examplesOf(own, judge.case)];
      })
    ),
  ]);
}
