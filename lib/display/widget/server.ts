/**
 * Deno's kernel has no channel for widgets, so they ask a small server inside it, on the loopback address. The
 * browser reaches that through Jupyter's proxy, which admits only the user who is logged in.
 */
import { messageOf } from "../../base/errors.ts";
import { html } from "./markup.ts";
import { MAX_ENTRY, MAX_FILE_MEGABYTES, MAX_TEXT, type Values, type View } from "./view.ts";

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

interface Served {
  view: View;
  proof: string;
}

export class WidgetServer {
  readonly #widgets = new Map<string, Served>();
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
    const size = Number(request.headers.get("content-length") ?? Infinity);
    if (request.headers.has("X-File")) return await this.#receive(request, size);
    if (size > MAX_REQUEST_BYTES) return refusal();
    const { id, values, file } = await request.json().catch(() => null) ?? {}, widget = this.#use(id);
    if (!widget) return refusal();
    const { view, proof } = widget;
    if (typeof file === "string" && view.file) {
      return await proved(proof, async () => {
        const { name, bytes } = await view.file!(file);
        const headers = { "X-File": encodeURIComponent(name), "Content-Type": "application/octet-stream" };
        return new Response(bytes as BodyInit, { headers });
      });
    }
    if (!areValues(values)) return refusal();
    return await proved(proof, async () => {
      const drawing = await Promise.try(() => view.draw(values))
        .catch((error) => html`<p role="alert">${messageOf(error)}</p>`);
      // The script in a notebook that an earlier release saved looks for the proof here.
      return Response.json({ proof, html: drawing.source });
    });
  }

  /** A file's bytes are the request's whole body, so the widget's id is in a header. */
  async #receive(request: Request, size: number): Promise<Response> {
    const widget = this.#use(request.headers.get("X-Widget") ?? "");
    if (!widget?.view.receive || !(size <= MAX_FILE_MEGABYTES * 1e6)) return refusal();
    return await proved(widget.proof, async () => {
      const name = decodeURIComponent(request.headers.get("X-File")!);
      await widget.view.receive!({ name, bytes: await request.bytes() });
      return new Response("");
    });
  }

  /** The widget with this id, which now counts as the last used. */
  #use(id: string): Served | undefined {
    const widget = this.#widgets.get(id);
    if (widget && this.#widgets.delete(id)) this.#widgets.set(id, widget);
    return widget;
  }
}

/** The answer, or the message of its failure, with the widget's proof. */
async function proved(proof: string, answer: () => Promise<Response>): Promise<Response> {
  const response = await answer().catch((error) => new Response(messageOf(error), { status: 422 }));
  response.headers.set("X-Proof", proof);
  return response;
}

function areValues(values: unknown): values is Values {
  return typeof values === "object" && values !== null &&
    Object.entries(values).every(([name, value]) =>
      typeof value === "string" && value.length <= (name === "entry" ? MAX_ENTRY : MAX_TEXT)
    );
}

function refusal(): Response {
  return new Response(null, { status: 404 });
}
