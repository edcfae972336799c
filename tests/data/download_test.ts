import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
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

const status = (line: string) => whole("").replace("200 OK", line);
const rest = (from: number) =>
  whole(BODY.slice(from)).replace("200 OK", `206 Partial Content\r\ncontent-range: bytes ${from}-5/6`);
const AT_ONCE = { pauseSeconds: 0 };

/** An empty cache, no mirror, and a local server that answers each request with raw bytes. */
async function origin(answer: (socket: Socket, from: number, request: number) => void) {
  const files = scratch(), sockets: Socket[] = [], starts: number[] = [];
  files.setEnv("LEXNORM_CACHE", files.folder);
  files.setEnv("LEXNORM_MIRROR");
  const server = createServer((socket) => {
    sockets.push(
      socket.on("error", () => {}).once("data", (request) => {
        starts.push(Number(/^range: bytes=(\d+)-/im.exec(String(request))?.[1] ?? 0));
        answer(socket, starts.at(-1)!, starts.length);
      }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a.txt`;
  return {
    files,
    sockets,
    /** The first byte that each request asked for. */
    starts,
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
  "a silent server": [() => {}, /no answer for 0.05 s/],
  "a stalled transfer": [(socket) => socket.write(whole(BODY).slice(0, -3)), /no answer for 0.05 s/],
  "a server that stays busy": [(socket) => socket.end(status("503 Busy")), /answered 503/],
};
for (const [name, [answer, cause]] of Object.entries(FAILURES)) {
  Deno.test(`${name} leaves no file, and says where to put the file by hand`, async () => {
    await using site = await origin(answer);
    const timeoutSeconds = cause.source.startsWith("no answer") ? 0.05 : 30;
    await assert.rejects(fetchSource(site.source, { timeoutSeconds, ...AT_ONCE }), ({ message }: Error) => {
      assert.match(message, cause);
      return message.includes(site.source.url) && message.includes(site.files.path("data/set/a.txt"));
    });
    assert.deepEqual(site.files.list("data/set"), []);
  });
}

Deno.test("a passing failure is tried again, with a notice, and a lasting one is not", async () => {
  const answers = [status("503 Busy"), "", status("429 Slow down"), whole(BODY), status("404 Not Found")];
  await using site = await origin((socket, _, request) => socket.end(answers[request - 1]!));
  const notices: string[] = [],
    options = { ...AT_ONCE, monitor: { notice: (text) => void notices.push(text) } };
  assert.equal(await Deno.readTextFile(await fetchSource(site.source, options)), BODY);
  assert.equal(notices.filter((text) => /Trying again/.test(text)).length, 3);
  await assert.rejects(fetchSource({ ...site.source, file: "b" }, options), /answered 404/);
  assert.equal(site.starts.length, 5);
});

Deno.test("a broken download goes on from where it broke, for as long as it gets further", async () => {
  await using site = await origin((socket, from) => socket.end(rest(from).slice(0, from - 5 || undefined)));
  assert.equal(await Deno.readTextFile(await fetchSource(site.source, AT_ONCE)), BODY);
  assert.deepEqual(site.starts, [0, 1, 2, 3, 4, 5]);
});

const LATER_CALLS = {
  "goes on from what an earlier one left": ["hel", rest, [3]],
  "starts afresh if that was damaged": ["jel", rest, [3, 0]],
  "starts afresh if the server ignores ranges": ["hel", () => whole(BODY), [3]],
  "starts afresh if the server refuses the range": ["hel", (from) => from ? status("416 No") : whole(BODY), [
    3,
    0,
  ]],
  "starts afresh if the server sends another range": ["hel", (from) => from ? rest(1) : whole(BODY), [3, 0]],
};
for (const [name, [first, answer, starts]] of Object.entries(LATER_CALLS)) {
  Deno.test(`a later call ${name}`, async () => {
    const failures = [whole(`${first}lo\n`).slice(0, -3), status("403 Forbidden")];
    await using site = await origin((socket, from, request) =>
      socket.end(failures[request - 1] ?? answer(from))
    );
    await assert.rejects(fetchSource(site.source, AT_ONCE), /answered 403/);
    assert.equal(await Deno.readTextFile(await fetchSource(site.source, AT_ONCE)), BODY);
    assert.deepEqual(site.starts.slice(2), starts);
  });
}

Deno.test("a damaged file in the cache is fetched again, and once for two callers", async () => {
  await using site = await origin((socket) => socket.end(whole(BODY)));
  await Deno.writeTextFile(await fetchSource(site.source), "jello\n");
  await Promise.all([fetchSource(site.source), fetchSource(site.source)]);
  assert.deepEqual([site.files.read("data/set/a.txt"), site.starts.length], [BODY, 2]);
});

Deno.test(
  "a full disk during a download is not blamed on the server",
  { ignore: !existsSync("/dev/full") },
  async () => {
    await using site = await origin((socket) => socket.end(whole(BODY)));
    Deno.mkdirSync(site.files.path("data/.partial"), { recursive: true });
    Deno.symlinkSync("/dev/full", site.files.path(`data/.partial/${site.source.sha256}`));
    await assert.rejects(fetchSource(site.source), {
      name: "InputError",
      message: /the cache can't be written \(no space/,
    });
    assert.equal(site.starts.length, 1);
  },
);

Deno.test("Stop ends the pause before a retry", async () => {
  await using site = await origin((socket) => socket.end(status("503 Busy\r\nretry-after: 50")));
  const stop = new AbortController(),
    monitor = { signal: stop.signal, notice: (text) => stop.abort(new Stopped(text)) };
  await assert.rejects(fetchSource(site.source, { monitor }), { name: "Stopped", message: /again in 50 s/ });
});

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
  assert.deepEqual([site.files.read("a.txt"), site.sockets.length], ["changed", 0]);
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
