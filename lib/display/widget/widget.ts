import { type Bundle, inJupyter, Output } from "../output.ts";
import { html, joined, Markup } from "./markup.ts";
import { WidgetServer } from "./server.ts";
import { frameOf, type View } from "./view.ts";

let server: WidgetServer | undefined;

/** A file beside this one, as it is: the browser's part of a widget needs no build. */
function asset(name: string): Markup {
  return new Markup(Deno.readTextFileSync(new URL(name, import.meta.url)));
}

/** As an attribute. JSON is full of double quotes, so single ones go round it. */
function dataAttribute(name: string, value: unknown): Markup | undefined {
  const json = JSON.stringify(value)?.replace(/[&'<]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return json === undefined ? undefined : html`data-${name}='${new Markup(json)}'`;
}

export interface WidgetOptions {
  /** Which explorer it is, for the static course to find. */
  kind: string;
  /** What a terminal shows. */
  text: string;
  /** What the static course needs to make the view again with no kernel. It is saved, so mask it first. */
  data?: unknown;
}

/** Shows a view: live in the lab, as a still picture where no script runs, and as text in a terminal. */
export function widget(view: View, { kind, text, data }: WidgetOptions): Output {
  return new Output(text, async (): Promise<Bundle> => {
    const frame = await frameOf(view),
      address = inJupyter() ? (server ??= new WidgetServer()).add(view) : undefined;
    const attributes = [dataAttribute("address", address), dataAttribute("view", data)];
    const { source } = html`
      <div class="tex2jax_ignore mathjax_ignore">
        <style>${asset("widget.css")}</style>
        <lexnorm-widget data-lexnorm-widget="${kind}" ${joined(attributes)}>${frame}</lexnorm-widget>
        <script type="module">${asset("client.js")}${new Markup(";connectToKernels()")}</script>
      </div>
    `;
    return { "text/html": source };
  });
}
