/** The one training loop. */
import { chunks } from "../base/collections.ts";
import { LexnormError, Stopped } from "../base/errors.ts";
import { type CurvePoint, type Monitor, tick } from "../base/monitor.ts";
import { type Random, randomStream, shuffled } from "../base/random.ts";
import { type Scalar, tf } from "../engine/tf.ts";
import { Checkpoint, loadWeights, type Position, weightsOf } from "./checkpoint.ts";
import { Optimiser } from "./optimiser.ts";
import type { Parameters } from "./parameters.ts";
import { rateAt, type TrainingSettings } from "./training_settings.ts";

/** Losses stay on the device for this many steps, since reading one makes a GPU wait. */
const STEPS_BETWEEN_READS = 16;

/** What is to be learned. */
export interface Lesson<Example> {
  /** Shown with the progress, and names the checkpoint: two trainings of one job need different tasks. */
  task: string;
  examples: readonly Example[];
  parameters: readonly Parameters[];
  /** The mean loss of a batch. All its randomness, such as dropout, must come from `noise`. */
  loss(batch: readonly Example[], noise: Random): Scalar;
  /** A score on held-out examples, higher being better. With `patience` set, the best epoch by it is kept. */
  evaluate?(): Promise<number>;
  /** A score on test examples, which is noted in the curve beside each of those and decides nothing. */
  watch?(): Promise<number>;
}

/** The part of a job that the loop reads. */
export interface FitOptions {
  settings: TrainingSettings;
  seed: number;
  monitor: Monitor;
  checkpoints?: string;
}

/** The batches of an epoch, counted from 0. */
export function batchesOf<T>(examples: readonly T[], size: number, seed: number, epoch: number): T[][] {
  return chunks(shuffled(examples, randomStream(seed, "shuffle", epoch)), size);
}

/**
 * Trains the parameters, and returns the learning curve. If it is stopped or killed, the same call goes on from its
 * checkpoint to the same result.
 */
export async function fit<Example>(lesson: Lesson<Example>, options: FitOptions): Promise<CurvePoint[]> {
  const { task, examples, parameters } = lesson, { settings, seed, monitor } = options;
  if (examples.length === 0) throw new LexnormError(`${task}: there is nothing to learn from.`);
  const stepsAnEpoch = Math.ceil(examples.length / settings.batch), steps = settings.epochs * stepsAnEpoch;
  const optimiser = new Optimiser(parameters, settings), unread: Scalar[] = [];
  const checkpoint = new Checkpoint(options.checkpoints, task, [...parameters, optimiser.moments]);
  let at: Position = { step: 0, lossSum: 0, curve: [] }, batches: Example[][] | undefined;

  try {
    at = await checkpoint.resume(monitor) ?? at;
    while (!at.finished) {
      const epoch = Math.floor(at.step / stepsAnEpoch), noise = randomStream(seed, "noise", at.step);
      batches ??= batchesOf(examples, settings.batch, seed, epoch);
      const batch = batches[at.step % stepsAnEpoch]!;
      unread.push(
        optimiser.minimise(() => lesson.loss(batch, noise), rateAt(settings, at.step, steps), at.step),
      );
      at.step++;

      const endsEpoch = at.step % stepsAnEpoch === 0, saves = checkpoint.isDue;
      if (endsEpoch || saves || unread.length >= STEPS_BETWEEN_READS) await readLosses(unread, at, task);
      if (endsEpoch) {
        await endEpoch(lesson, settings, at, { epoch: epoch + 1, loss: at.lossSum / stepsAnEpoch });
        batches = undefined;
      }
      // The last state is kept too, or a stop in a later part of the job would cost this part again.
      if (saves || at.finished && checkpoint.exists) await checkpoint.save(at);
      const total = at.finished ? at.step : steps;
      await tick(monitor, { task, done: at.step, total, unit: "steps", curve: at.curve });
    }
  } catch (error) {
    if (error instanceof Stopped) {
      await readLosses(unread, at, task);
      await checkpoint.save(at);
    }
    throw error;
  } finally {
    tf.dispose(unread);
    optimiser.moments.dispose();
  }
  if (at.best) loadWeights(parameters, at.best.weights);
  return at.curve;
}

async function readLosses(unread: Scalar[], at: Position, task: string): Promise<void> {
  if (unread.length === 0) return;
  const stacked = tf.stack(unread), losses = await stacked.data();
  tf.dispose([stacked, ...unread.splice(0)]);
  losses.forEach((loss: number, i: number) => {
    at.lossSum += loss;
    if (Number.isFinite(loss)) return;
    throw new LexnormError(
      `${task} diverged: the loss became ${loss} at step ${at.step - losses.length + i + 1}. ` +
        "Try a lower learning rate (the setting rate) or a limit on the gradient (clip).",
    );
  });
}

async function endEpoch<Example>(
  lesson: Lesson<Example>,
  { epochs, patience, checkEvery }: TrainingSettings,
  at: Position,
  point: CurvePoint,
): Promise<void> {
  const { epoch } = point;
  if (patience > 0 && lesson.evaluate && (epoch % checkEvery === 0 || epoch === epochs)) {
    const score = point.dev = await lesson.evaluate();
    if (lesson.watch) point.test = await lesson.watch();
    // A tie goes to the later epoch, or a network that has yet to change any token would stop at once.
    if (!at.best || score >= at.best.score) {
      at.best = { epoch, score, weights: await weightsOf(lesson.parameters) };
    }
  }
  at.curve.push(point);
  at.lossSum = 0;
  at.finished = epoch === epochs || at.best !== undefined && epoch - at.best.epoch >= patience;
}
