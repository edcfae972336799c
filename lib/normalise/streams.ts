/** Writes the next piece of an output. */
export type Write = (part: string | Uint8Array) => Promise<void>;

/** Runs `work` with a way to write to a stream, which is left open. With no stream, what it writes is dropped. */
export async function intoStream<T>(
  stream: WritableStream<Uint8Array> | undefined,
  work: (write: Write) => Promise<T>,
): Promise<T> {
  const writer = stream?.getWriter(), encoder = new TextEncoder();
  try {
    return await work(async (part) => {
      if (part.length > 0) await writer?.write(typeof part === "string" ? encoder.encode(part) : part);
    });
  } finally {
    writer?.releaseLock();
  }
}
