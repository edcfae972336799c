/** Standard input and output as streams. This runs on Node too. */
import process from "node:process";
import { addAbortSignal } from "node:stream";
import { fileError } from "../base/files.ts";
import type { ByteSource } from "../files/source.ts";
import { notice } from "./progress.ts";

/** The reader of our output, such as `head`, has had enough. That is no fault. */
export class OutputClosed extends Error {}

/** What is piped or typed in. Waiting for more ends when `signal` says so. */
export function standardInput(signal: AbortSignal): ByteSource {
  const name = "standard input";
  async function* bytes(): AsyncGenerator<Uint8Array> {
    if (process.stdin.isTTY) notice("Type or paste text, and end it with Ctrl-D.");
    try {
      yield* addAbortSignal(signal, process.stdin);
    } catch (error) {
      throw signal.aborted ? signal.reason : fileError(name, error);
    }
  }
  return { name, path: "/dev/stdin", bytes: bytes() };
}

/** Each write ends only when its bytes have gone, so the process may exit straight after the last. */
export function standardOutput(): WritableStream<Uint8Array> {
  // A failure is reported to its write's callback, and would end the process if nothing listened for it too.
  process.stdout.on("error", () => {});
  const failure = (error: NodeJS.ErrnoException): unknown =>
    error.code === "EPIPE" ? new OutputClosed() : fileError("standard output", error);
  return new WritableStream({
    write: (bytes) =>
      new Promise((resolve, reject) =>
        process.stdout.write(bytes, (error) => error ? reject(failure(error)) : resolve())
      ),
  });
}
