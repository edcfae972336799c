/// <reference lib="dom" />
/** The page's worker: it answers the screen's calls. */
import { LexnormError, messageOf } from "../../base/errors.ts";
import type { Monitor } from "../../base/monitor.ts";
import { pairsIn } from "../../files/list_formats.ts";
import { sourceOf } from "../../files/source.ts";
import { mergeDictionaries, UserDictionary } from "../../normalise/dictionary.ts";
import type { Call, Engine, Reply } from "../protocol.ts";
import { offersOf } from "./offers.ts";
import { Session } from "./session.ts";

let session: Session | undefined;

function engineFor(monitor: Monitor): Engine {
  return {
    survey: offersOf,
    async withDictionaries(earlier, files) {
      const read = await Promise.all(files.map((file) => pairsIn(sourceOf(file, file.name))));
      const pairs = mergeDictionaries([earlier, ...read]);
      // One that contradicts itself is refused now, while it is clear which file is meant.
      new UserDictionary(pairs);
      return pairs;
    },
    open: async (job) => (session = await Session.open(job, monitor)).rows.count,
    terms: () => session!.terms(monitor),
    termFor: (from) => session!.termFor(from),
    setAnswers: (answers) => session!.setAnswers(answers),
    rows: (query) => session!.window(query),
    dictionary: () => session!.dictionary(),
    results: () => session!.results(monitor),
    close: () => session = undefined,
  };
}

globalThis.onmessage = async ({ data: { id, name, given } }: MessageEvent<Call>) => {
  const send = (reply: Reply): void => postMessage(reply);
  const engine = engineFor({
    progress: (progress) => send({ id, progress }),
    notice: (notice) => send({ id, notice }),
  });
  try {
    send({ id, result: await Reflect.apply(engine[name], engine, given) });
  } catch (error) {
    send({ id, problem: messageOf(error), isExpected: error instanceof LexnormError });
  }
};
