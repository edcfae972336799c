import assert from "node:assert/strict";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { create } from "tar";
import { Stopped } from "../../lib/base/errors.ts";
import { sha256 } from "../../lib/base/hash.ts";
import type { Progress } from "../../lib/base/monitor.ts";
import { fetchSource, isAtHand } from "../../lib/data/download.ts";
import { scratch } from "../scratch.ts";

const BODY = "hello\n";
const HEAD = "HTTP/1.1 200 OK\r\nconnection: close\r\n";
const whole = (body: string) => `${HEAD}content-length: ${body.length}\r\n\r\n${body}`;

/** An empty cache, no mirror, and a local server that answers each request with raw bytes. */
async function origin(answer: (socket: Socket) => void) {
  const files = scratch(), sockets: Socket[] = [];
  files.setEnv("LEXNORM_CACHE", files.folder);
  files.setEnv("LEXNORM_MIRROR");
  const server = createServer((socket) => {
    sockets.push(socket.on("error", () => {}).once("data", () => answer(socket)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a.txt`;
  return {
    files,
    sockets,
    source: { file: "set/a.txt", url, bytes: BODY.length, sha256: sha256(BODY) },
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), "close");
      files[Symbol.dispose]();
    },
  };
}

Deno.test("a file is downloaded once, with progress", async () => {
  await using site = await origin((socket) => socket.end(whole(BODY)));
  const reports: Progress[] = [];
  assert.ok(!isAtHand(site.source));
  const path = await fetchSource(site.source, {
    monitor: { progress: (report) => void reports.push(report) },
  });
  assert.equal(await Deno.readTextFile(path), BODY);
  assert.deepEqual([reports.at(-1)?.done, reports.at(-1)?.total], [6, 6]);
  assert.equal(await fetchSource(site.source), path);
  assert.equal(site.sockets.length, 1);
});

Deno.test("a file may be pinned by its git blob id", async () => {
  await using site = await origin((socket) => socket.end(whole(BODY)));
  const { url } = site.source;
  await fetchSource({ file: "a", url, gitBlob: "ce013625030ba8dba906f756967f9e9ca394464a" }); // git hash-object
  await assert.rejects(fetchSource({ file: "b", url, gitBlob: "0".repeat(40) }), /its hash is not/);
});

const FAILURES: Record<string, [(socket: Socket) => void, RegExp]> = {
  "a cut transfer": [(socket) => socket.end(whole(BODY).slice(0, -3)), /cut at \d of 6 bytes/],
  "a cut transfer of unstated length": [(socket) => socket.end(`${HEAD}\r\nhel`), /cut at 3 of 6 bytes/],
  "a wrong hash": [(socket) => socket.end(whole("jello\n")), /its hash is not that of the published file/],
  "too long a file": [(socket) => socket.end(whole(BODY + BODY)), /larger than the published file/],
  "a missing file": [(socket) => socket.end(whole("").replace("200 OK", "404 Not Found")), /answered 404/],
  "a silent server": [() => {}, /no answer for 0.2 s/],
  "a stalled transfer": [(socket) => socket.write(whole(BODY).slice(0, -3)), /no answer for 0.2 s/],
};
for (const [name, [answer, cause]] of Object.entries(FAILURES)) {
  Deno.test(`${name} leaves nothing, and says where to put the file by hand`, async () => {
    await using site = await origin(answer);
    const timeoutSeconds = cause.source.startsWith("no answer") ? 0.2 : 30;
    await assert.rejects(fetchSource(site.source, { timeoutSeconds }), ({ message }: Error) => {
      assert.match(message, cause);
      return message.includes(site.source.url) && message.includes(site.files.path("data/set/a.txt"));
    });
    assert.deepEqual(site.files.list("data/set"), []);
  });
}

Deno.test("a download can be stopped", async () => {
  const stop = new AbortController();
  await using site = await origin(() => stop.abort());
  await assert.rejects(fetchSource(site.source, { monitor: { signal: stop.signal } }), Stopped);
  assert.deepEqual(site.files.list("data/set"), []);
});

Deno.test("the mirror is searched first, and checked too", async () => {
  await using site = await origin((socket) => socket.end(whole(BODY)));
  site.files.setEnv("LEXNORM_MIRROR", site.files.folder);
  const source = { ...site.source, file: "a.txt" }, copy = site.files.write("a.txt", BODY);
  assert.equal(await fetchSource(source), copy);
  site.files.write("a.txt", "changed");
  await assert.rejects(fetchSource(source), /a\.txt: its hash is not that of the published file/);
  assert.equal(site.sockets.length, 0);
});

Deno.test("a member is taken from a downloaded archive", async () => {
  let packed = new Uint8Array();
  await using site = await origin((socket) => {
    socket.write(`${HEAD}\r\n`);
    socket.end(packed);
  });
  site.files.write("first.txt", "other");
  site.files.write("a.txt", BODY);
  await create({ file: site.files.path("a.tgz"), gzip: true, cwd: site.files.folder }, [
    "first.txt",
    "a.txt",
  ]);
  packed = await Deno.readFile(site.files.path("a.tgz"));
  const archive = { file: "set/a.tgz", url: site.source.url, sha256: sha256(packed) };
  const source = { file: "set/a.txt", archive, member: "a.txt", sha256: sha256(BODY) };
  assert.equal(await Deno.readTextFile(await fetchSource(source)), BODY);
  await assert.rejects(
    fetchSource({ ...source, file: "set/b.txt", member: "b.txt" }),
    /the archive has no b\.txt/,
  );
});
