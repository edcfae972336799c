/** Telling a whole run record from an incomplete one. Fields that a later release adds are let through. */
import { z } from "zod";

const number = z.number(), text = z.string(), interval = z.object({ low: number, high: number });
const figures = z.object({ precision: number, recall: number, f1: number });

function byStage(each: z.ZodType): z.ZodType {
  return z.object({ model: each, dictionary: each }).catchall(each);
}

const SCHEMA = z.object({
  format: number,
  id: text,
  config: z.object({
    dataset: text,
    system: text,
    preset: text,
    seed: number,
    split: text,
    settings: z.object({}),
  }),
  versions: z.record(text, number),
  checksums: z.record(text, text),
  scores: byStage(z.object({ paper: figures, wnut: figures, err: number })),
  intervals: byStage(z.object({ paper: interval, wnut: interval, err: interval })),
  curve: z.array(z.object({ epoch: number, loss: number })),
  predictions: byStage(z.object({
    labels: z.array(text),
    edits: z.custom((edits) =>
      Array.isArray(edits) && edits.length % 3 === 0 && edits.every(Number.isInteger)
    ),
  })),
  artefacts: z.object({}),
  seconds: number,
  cpuSeconds: number,
  backend: text.nullable(),
  device: text,
  commit: text.nullable(),
});

/** The first field that is missing or wrong, such as `scores.model`; undefined for a whole record. */
export function faultyField(record: unknown): string | undefined {
  const { data, error } = SCHEMA.safeParse(record);
  if (!data) return error.issues[0]!.path.join(".") || "content";
  const [scores, ...others] = [data.scores, data.intervals, data.predictions].map((stages) =>
    Object.keys(stages!)
  );
  return scores!.find((stage) => others.some((stages) => !stages.includes(stage)));
}
