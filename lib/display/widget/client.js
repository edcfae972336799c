// @ts-check
/// <reference lib="dom" />
/** The browser's part of every widget: it sends the controls' values, and shows the HTML that comes back. */

/** @typedef {Record<string, string>} Values */

/**
 * Replaces a drawing, and keeps the keyboard's focus and the sections that the reader opened or closed.
 * @param {HTMLElement} drawing
 * @param {string} html
 * @param {Map<string, boolean>} opened
 */
function redraw(drawing, html, opened) {
  const focused = drawing.contains(document.activeElement) ? document.activeElement : null;
  drawing.innerHTML = html;
  for (const summary of drawing.querySelectorAll("summary")) {
    const open = opened.get(summary.dataset.key ?? "");
    if (open !== undefined) summary.parentElement?.toggleAttribute("open", open);
  }
  if (!(focused instanceof HTMLElement)) return;
  const same = drawing.querySelector(`[data-key="${CSS.escape(focused.dataset.key ?? "")}"]`);
  (same instanceof HTMLElement ? same : drawing).focus({ preventScroll: true });
}

/**
 * Brings a widget to life.
 * @param {HTMLElement} root
 * @param {(values: Values) => Promise<string>} ask
 */
export function attach(root, ask) {
  const frame = root.querySelector("fieldset"), status = root.querySelector(".status");
  const drawing = root.querySelector(".drawing");
  if (!frame || !status || !(drawing instanceof HTMLElement)) return;
  const controls = [...root.querySelectorAll("input"), ...root.querySelectorAll("select")],
    opened = new Map();
  /** @type {Values | undefined} */
  let waiting;
  let busy = false, shown = "", width = 0, timer = 0;

  /** One question at a time; of the changes made meanwhile, only the last is asked. */
  const refresh = async (/** @type {Values} */ once = {}) => {
    waiting = { ...waiting, ...once };
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    try {
      while (waiting) {
        const values = Object.fromEntries(controls.map(({ name, value }) => [name, value]));
        Object.assign(values, waiting, { width: String(width = drawing.clientWidth) });
        waiting = undefined;
        const html = await ask(values);
        if (html !== shown) redraw(drawing, shown = html, opened);
        frame.disabled = false;
        status.textContent = "";
      }
      if (drawing.querySelector("progress")) timer = globalThis.window.setTimeout(refresh, 500);
    } catch {
      drawing.querySelector("progress")?.remove();
      status.textContent = "A still picture: no kernel answers. Run this cell to use it.";
    }
    busy = false;
  };

  root.addEventListener("input", () => refresh());
  drawing.addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element && target.closest("[data-name], summary");
    if (!pressed) return;
    const [name, value, key] = ["name", "value", "key"].map((part) =>
      pressed.getAttribute(`data-${part}`) ?? ""
    );
    if (!name) return void opened.set(key, !pressed.parentElement?.hasAttribute("open"));
    const control = controls.find((each) => each.name === name);
    if (control) control.value = value ?? "";
    refresh(control ? {} : { [name]: value ?? "" });
  });
  new ResizeObserver(() => {
    if (drawing.querySelector("svg") && ![0, width].includes(drawing.clientWidth)) refresh();
  }).observe(drawing);
  refresh();
}

/** In JupyterLab, connects each widget to its kernel as soon as it is in the page. Elsewhere it does nothing. */
export function connectToKernels() {
  const config = document.getElementById("jupyter-config-data")?.textContent;
  if (!config || customElements.get("lexnorm-widget")) return;
  const { baseUrl } = JSON.parse(config);
  customElements.define(
    "lexnorm-widget",
    class extends HTMLElement {
      #attached = false;

      connectedCallback() {
        if (this.#attached || !this.dataset.address) return;
        this.#attached = true;
        // Otherwise the notebook takes the arrows and Enter as its own shortcuts. It leaves text boxes alone.
        this.addEventListener("focusin", ({ target }) => {
          if (target instanceof HTMLElement && !target.matches(":read-write")) {
            target.dataset.lmSuppressShortcuts = "true";
          }
        });
        const { port, id, proof } = JSON.parse(this.dataset.address);
        attach(this, async (values) => {
          const response = await fetch(`${baseUrl}proxy/${Number(port)}/`, {
            method: "POST",
            headers: { "X-XSRFToken": /\b_xsrf=([^;]*)/.exec(document.cookie)?.[1] ?? "" },
            body: JSON.stringify({ id, values }),
          });
          const answer = await response.json();
          if (answer.proof !== proof) throw new Error("This is not the widget's kernel.");
          return answer.html;
        });
      }
    },
  );
}
