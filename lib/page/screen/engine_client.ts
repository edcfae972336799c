/** The screen's way to the worker, which does all the work that could freeze the page. */
import { LexnormError, Stopped } from "../../base/errors.ts";
import type { Monitor } from "../../base/monitor.ts";
import type { Call, Engine, Reply } from "../protocol.ts";

type Watcher = Pick<Monitor, "progress" | "notice">;

interface Waiting extends Watcher {
  resolve(result: never): void;
  reject(error: Error): void;
}

export class EngineClient {
  readonly #waiting = new Map<number, Waiting>();
  #worker?: Worker;
  #calls = 0;

  /** `address` gives that of the worker's code, once the page has loaded. */
  constructor(private readonly address: Promise<string>) {}

  async call<Name extends keyof Engine>(
    name: Name,
    given: Parameters<Engine[Name]>,
    watcher: Watcher = {},
  ): Promise<Awaited<ReturnType<Engine[Name]>>> {
    const address = await this.address, call: Call = { id: this.#calls++, name, given };
    return await new Promise<never>((resolve, reject) => {
      this.#waiting.set(call.id, { ...watcher, resolve, reject });
      (this.#worker ??= this.#start(address)).postMessage(call);
    });
  }

  /** Ends the work on a job. A worker that is idle stays, since it has the model loaded. */
  close(): void {
    if (this.#waiting.size > 0) this.#stop();
    else this.#worker?.postMessage({ id: this.#calls++, name: "close", given: [] } satisfies Call);
  }

  /** Ends all work at once, and frees its memory. The calls that wait fail with `reason`. */
  #stop(reason: Error = new Stopped("Stopped.")): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
  }

  #start(address: string): Worker {
    const worker = new Worker(address);
    worker.onerror = ({ message }) => this.#stop(new Error(message ?? "its worker could not start"));
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      const waiting = this.#waiting.get(reply.id);
      if ("progress" in reply) return waiting?.progress?.(reply.progress);
      if ("notice" in reply) return waiting?.notice?.(reply.notice);
      this.#waiting.delete(reply.id);
      if ("result" in reply) waiting?.resolve(reply.result as never);
      else waiting?.reject(new (reply.isExpected ? LexnormError : Error)(reply.problem));
    };
    return worker;
  }
}
