/**
 * Deno's kernel has no channel for widgets, so they ask a small server inside it, on the loopback address. The
 * browser reaches that through Jupyter's proxy, which admits only the user who is logged in.
 */
import { messageOf } from "../../base/errors.ts";
import { html } from "./markup.ts";
import { MAX_TEXT, type Values, type View } from "./view.ts";

/** Running a cell again makes a new widget, so the longest unused are forgotten, with their models. */
const MAX_WIDGETS = 100;
const MAX_REQUEST_BYTES = 20_000;

/** How a page finds its widget. Neither key can be guessed. */
export interface Address {
  port: number;
  /** Sent with each question. The server answers no other. */
  id: string;
  /** Sent with each answer. The page believes no other, as a saved notebook's port may now be a stranger's. */
  proof: string;
}

export class WidgetServer {
  readonly #widgets = new Map<string, { view: View; proof: string }>();
  readonly #server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen: () => {} },
    (request) => this.#answer(request),
  );

  add(view: View): Address {
    const [id, proof] = [crypto.randomUUID(), crypto.randomUUID()];
    this.#widgets.set(id, { view, proof });
    if (this.#widgets.size > MAX_WIDGETS) this.#widgets.delete(this.#widgets.keys().next().value!);
    return { port: this.#server.addr.port, id, proof };
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#server.shutdown();
  }

  async #answer(request: Request): Promise<Response> {
    if (Number(request.headers.get("content-length") ?? Infinity) > MAX_REQUEST_BYTES) return refusal();
    const { id, values } = await request.json().catch(() => null) ?? {}, widget = this.#widgets.get(id);
    if (!widget || !areValues(values)) return refusal();
    this.#widgets.delete(id);
    this.#widgets.set(id, widget);
    const drawing = await Promise.try(() => widget.view.draw(values))
      .catch((error) => html`<p role="alert">${messageOf(error)}</p>`);
    return Response.json({ proof: widget.proof, html: drawing.source });
  }
}

function areValues(values: unknown): values is Values {
  return typeof values === "object" && values !== null &&
    Object.values(values).every((value) => typeof value === "string" && value.length <= MAX_TEXT);
}

function refusal(): Response {
  return new Response(null, { status: 404 });
}
