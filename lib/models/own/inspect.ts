/** What a function does not show of itself: where it was written, and the variables around it. V8's inspector knows. */
import { Session } from "node:inspector/promises";

/** The inspector speaks in handles, and this global is where a value and its handle meet. */
const COURIER = "__lexnormInspected";
const courier = globalThis as { [COURIER]?: unknown };
/** Each script's address, by the inspector's number for it. Code from a notebook's cell has an empty one. */
const addresses = new Map<string, string>();

/** A function as the inspector sees it. */
export interface Inspected {
  /** Empty for one that is built in, or from a cell. */
  address: string;
  /** What a bound function or a proxy stands for. */
  wrapped: unknown[];
  /** The variables that it can see, those of the nearest scope first. */
  scopes: Record<string, unknown>[];
}

// Calls share the courier, so each waits for the one before.
let queue: Promise<unknown> = Promise.resolve();

export function inspect(target: object): Promise<Inspected> {
  const inspected = queue.then(async () => {
    const session = new Session();
    session.connect();
    try {
      return await read(session, target);
    } finally {
      delete courier[COURIER];
      session.disconnect();
    }
  });
  queue = inspected.catch(() => {});
  return inspected;
}

async function read(session: Session, target: object): Promise<Inspected> {
  courier[COURIER] = target;
  const { result } = await session.post("Runtime.evaluate", { expression: COURIER });
  const { internalProperties = [] } = await session.post("Runtime.getProperties", {
    objectId: result.objectId!,
    ownProperties: true,
  });
  const hidden = new Map(internalProperties.map(({ name, value }) => [name, value]));
  const valueOf = async (name: string): Promise<unknown[]> => {
    const { objectId } = hidden.get(name) ?? {}, functionDeclaration = `function () { ${COURIER} = this; }`;
    if (!objectId) return [];
    await session.post("Runtime.callFunctionOn", { objectId, functionDeclaration });
    return [courier[COURIER]];
  };
  const wrapped: unknown[] = [];
  for (const name of ["[[Target]]", "[[TargetFunction]]", "[[BoundThis]]", "[[BoundArgs]]"]) {
    wrapped.push(...await valueOf(name));
  }
  const [scopes = []] = await valueOf("[[Scopes]]") as { object: Record<string, unknown> }[][];
  const script: string | undefined = hidden.get("[[FunctionLocation]]")?.value.scriptId;
  return {
    address: script ? await addressOf(session, script) : "",
    wrapped,
    scopes: Array.from(scopes, ({ object }) => object),
  };
}

async function addressOf(session: Session, script: string): Promise<string> {
  if (!addresses.has(script)) {
    // A debugger that starts is told of every script so far.
    session.on("Debugger.scriptParsed", ({ params }) => addresses.set(params.scriptId, params.url));
    await session.post("Debugger.enable");
    await session.post("Debugger.disable");
  }
  return addresses.getOrInsert(script, "");
}
