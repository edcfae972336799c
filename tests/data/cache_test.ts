import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { existsSync } from "node:fs";
import { writeAtomically } from "../../lib/base/files.ts";
import { sha256 } from "../../lib/base/hash.ts";
import { withLock } from "../../lib/base/lock.ts";
import { projectPath } from "../../lib/base/paths.ts";
import { isAtHand } from "../../lib/data/download.ts";
import { accidentNarratives, NARRATIVES_FILE, NARRATIVES_SHA256 } from "../../lib/data/narratives.ts";
import { describeOrigins, sourceOf, sourcesUnder } from "../../lib/data/sources.ts";
import { pretrained } from "../../lib/embeddings/pretraining.ts";
import { pretrainVectors } from "../../lib/embeddings/word_vectors.ts";
import { trainModel } from "../../lib/models/train.ts";
import { finished, lexnorm } from "../command.ts";
import { scratch } from "../scratch.ts";

const NO_FULL_DEVICE = { ignore: !existsSync("/dev/full") };

Deno.test("a damaged cache of the narratives is rebuilt, to the text that stored runs rest on", {
  ignore: !Deno.env.get("LEXNORM_MIRROR") || !isAtHand(sourceOf(NARRATIVES_FILE)),
}, async () => {
  using files = scratch();
  files.setEnv("LEXNORM_CACHE", files.folder);
  const path = files.path("data/unlabelled_msha/narratives-without-test.txt"), notices = [];
  await writeAtomically(path, "EE FELL.\nEE CUT HIS");
  const narratives = await accidentNarratives({ notice: (text) => void notices.push(text) });
  equal(sha256(narratives.join("\n")), NARRATIVES_SHA256);
  match(notices.join(), /is damaged/);
  const progress = () => Promise.reject(new Error("a sound cache was rebuilt"));
  deepEqual(await accidentNarratives({ progress }), narratives);
});

Deno.test("a wait for a lock is announced, and ends at Stop", async () => {
  using files = scratch();
  const stop = new AbortController(), notices = [], path = files.path("a.lock");
  const monitor = { signal: stop.signal, notice: (text) => void stop.abort(notices.push(text)) };
  await withLock(path, () => rejects(withLock(path, () => Promise.resolve(), monitor), { name: "Stopped" }));
  match(notices.join(), /^Waiting for another/);
});

Deno.test("a cache that can't be written gets one message, from the library and the command", async () => {
  using files = scratch();
  const cache = files.write("cache", "a file");
  files.setEnv("LEXNORM_CACHE", cache);
  const message = `${cache}: the cache can't be written (a file is in the place of a folder); ` +
    "mend that, or set LEXNORM_CACHE to another folder";
  await rejects(trainModel("sample", { system: "lookup" }), { name: "InputError", message });
  await rejects(pretrainVectors("word2vec", "sample", { preset: "quick" }), { message });
  const { code, err } = await lexnorm(files, [
    "train",
    "--dataset",
    "sample",
    "--system",
    "lookup",
    "--out",
    "m",
  ]);
  deepEqual([code, err], [1, `error: ${message}\n`]);
});

Deno.test("what is cached is read with no lock, so a read-only cache serves", async () => {
  using files = scratch();
  files.setEnv("LEXNORM_CACHE", files.folder);
  const get = (value) => pretrained({ name: "toy", version: 1 }, {}, () => Promise.resolve(value));
  await get(1);
  const lock = files.path(`embeddings/${files.list("embeddings")[1]}`);
  Deno.removeSync(lock);
  equal(await get(2), 1);
  ok(!existsSync(lock));
});

Deno.test("a disk that fills during locked work gets one message", NO_FULL_DEVICE, async () => {
  using files = scratch();
  await rejects(withLock(files.path("a.lock"), () => Deno.writeTextFile("/dev/full", "x")), {
    name: "InputError",
    message: "/dev/full: no space left on device",
  });
});

Deno.test("a full disk behind standard output gets one message", NO_FULL_DEVICE, async () => {
  for (const words of [["--help"], ["data", "stats", "sample"]]) {
    const args = [
      "-c",
      '"$@" >/dev/full',
      "sh",
      Deno.execPath(),
      "run",
      "-A",
      projectPath("lib/cli/main.ts"),
    ];
    const options = { args: [...args, ...words], stdout: "piped", stderr: "piped" };
    const { code, err } = await finished(new Deno.Command("sh", options).spawn());
    deepEqual([code, err], [1, "error: standard output: no space left on device\n"]);
  }
});

Deno.test("third parties' copies are told from the publishers' own", () => {
  equal(describeOrigins(sourcesUnder("wnut2015")), "From the publishers' own copies.");
  equal(describeOrigins(sourcesUnder("multilexnorm")), "From third parties' copies.");
  match(
    describeOrigins(["us_accidents/test.txt", NARRATIVES_FILE]),
    /copies: unlabelled_msha\/msha\.xlsx\.$/,
  );
});
