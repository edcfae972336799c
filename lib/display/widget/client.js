// @ts-check
/// <reference lib="dom" />
/** The browser's part of every widget: it sends the controls' values, and shows the HTML that comes back. */

/** @typedef {Record<string, string>} Values */

/**
 * How files travel between the page and a widget's kernel.
 * @typedef {object} Carrier
 * @property {(file: File) => Promise<void>} send
 * @property {(name: string) => Promise<File>} fetch
 */

const NO_KERNEL = "A still picture: no kernel answers. Run this cell to use it.";

/** A failure whose message is meant for the reader. */
class Refusal extends Error {}

/** @param {ParentNode} drawing */
function entryIn(drawing) {
  return /** @type {HTMLInputElement | HTMLTextAreaElement | null} */ (drawing.querySelector("[data-entry]"));
}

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
  // Typing replaces a short answer, and adds to a long one.
  const entry = entryIn(drawing);
  entry?.setSelectionRange(entry instanceof HTMLInputElement ? 0 : entry.value.length, entry.value.length);
}

/**
 * Lets keys in a drawing's entry press its buttons. Keys that are typed while the next drawing is on its way are meant
 * for that one, so they wait. Returns what to call once it has come, or has failed to.
 * @param {HTMLElement} drawing
 * @param {() => boolean} isBusy
 */
function listenToKeys(drawing, isBusy) {
  /** @type {KeyboardEvent[]} */
  const ahead = [];
  const buttonFor = (/** @type {KeyboardEvent} */ { ctrlKey, metaKey, altKey, shiftKey, key }) => {
    const last = key.length === 1 ? key.toUpperCase() : key;
    const keys = [(ctrlKey || metaKey) && "Control", altKey && "Alt", shiftKey && "Shift", last];
    const name = keys.filter(Boolean).join("+"), entry = entryIn(drawing);
    // While there is typing to take back, the box has its own use for this.
    if (name === "Control+Z" && entry?.value !== entry?.defaultValue) return undefined;
    return [...drawing.querySelectorAll("button")].find((button) => button.ariaKeyShortcuts === name);
  };
  const isTyping = (/** @type {KeyboardEvent} */ { key, ctrlKey, metaKey }) =>
    key.length === 1 && !ctrlKey && !metaKey;

  drawing.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLInputElement && target === entryIn(drawing)) target.select();
  });
  drawing.addEventListener("keydown", (event) => {
    if (event.target !== entryIn(drawing) || event.isComposing) return;
    const button = buttonFor(event);
    if (!button && !(isBusy() && isTyping(event))) return;
    event.preventDefault();
    if (!isBusy()) button?.click();
    else if (!event.repeat) ahead.push(event);
  });
  return (/** @type {boolean} */ hasCome) => {
    if (!hasCome) ahead.length = 0;
    for (let event; !isBusy() && (event = ahead.shift());) {
      const entry = entryIn(drawing);
      if (!isTyping(event)) buttonFor(event)?.click();
      else entry?.setRangeText(event.key, entry.selectionStart ?? 0, entry.selectionEnd ?? 0, "end");
    }
  };
}

/**
 * Sends a file that is picked or dropped, and saves one whose button is pressed.
 * @param {HTMLElement} root
 * @param {Carrier} carrier
 * @param {(notice: string, work: () => Promise<void>) => Promise<void>} during
 */
function listenToFiles(root, carrier, during) {
  const picker =
    () => /** @type {HTMLInputElement | null} */ (root.querySelector("input[type=file]:enabled"));
  const send = (/** @type {FileList | null | undefined} */ files) => {
    const [file, other] = files ?? [], limit = Number(picker()?.dataset.megabytes);
    if (!file) return;
    during(`Reading ${file.name}`, async () => {
      if (other) throw new Refusal("Give one file at a time.");
      if (file.size > limit * 1e6) throw new Refusal(`${file.name} is over the limit of ${limit} MB.`);
      await file.slice(0, 1).arrayBuffer().catch(() => {
        throw new Refusal(`${file.name} can't be read. Is it a folder?`);
      });
      await carrier.send(file);
    });
  };
  root.addEventListener("change", ({ target }) => {
    const input = picker();
    if (!input || target !== input) return;
    send(input.files);
    // So that the same file can be picked again.
    input.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    root.addEventListener(type, (event) => {
      if (!picker()) return;
      event.preventDefault();
      event.stopPropagation();
      if (type === "drop") send(event.dataTransfer?.files);
    });
  }
  root.addEventListener("click", ({ target }) => {
    const name = target instanceof Element && target.closest("[data-file]")?.getAttribute("data-file");
    if (!name) return;
    during("Preparing the file", async () => {
      const file = await carrier.fetch(name), href = URL.createObjectURL(file);
      Object.assign(document.createElement("a"), { href, download: file.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
  });
}

/**
 * Brings a widget to life.
 * @param {HTMLElement} root
 * @param {(values: Values) => Promise<string>} ask
 * @param {Carrier} [carrier]
 */
export function attach(root, ask, carrier) {
  const frame = root.querySelector("fieldset"), status = root.querySelector(".status");
  const drawing = root.querySelector(".drawing");
  if (!frame || !status || !(drawing instanceof HTMLElement)) return;
  const controls = [...root.querySelectorAll("input"), ...root.querySelectorAll("select")]
    .filter((control) => !drawing.contains(control));
  const opened = new Map();
  /** @type {Values | undefined} */
  let waiting;
  let busy = false, shown = "", width = 0, timer = 0;
  const typeAhead = listenToKeys(drawing, () => busy);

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
      status.textContent = NO_KERNEL;
    }
    busy = false;
    typeAhead(status.textContent === "");
  };

  if (carrier) {
    listenToFiles(root, carrier, async (notice, work) => {
      status.textContent = `${notice}…`;
      await work().then(() => refresh(), (error) => {
        status.textContent = error instanceof Refusal ? error.message : NO_KERNEL;
      });
    });
  }
  for (const control of controls) control.addEventListener("input", () => refresh());
  drawing.addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element && target.closest("[data-name], summary");
    if (!pressed) return;
    const [name, value, key] = ["name", "value", "key"].map((part) =>
      pressed.getAttribute(`data-${part}`) ?? ""
    );
    if (!name) return void opened.set(key, !pressed.parentElement?.hasAttribute("open"));
    const control = controls.find((each) => each.name === name);
    if (control) control.value = value ?? "";
    const entry = entryIn(drawing);
    refresh(control ? {} : { [name]: value ?? "", ...entry && { entry: entry.value } });
  });
  new ResizeObserver(() => {
    if (drawing.querySelector("svg") && ![0, width].includes(drawing.clientWidth)) refresh();
  }).observe(drawing);
  refresh();
}

/**
 * The ways to reach a widget's kernel through Jupyter's proxy.
 * @param {string} baseUrl
 * @param {{ port: number, id: string, proof: string }} address
 * @returns {{ ask(values: Values): Promise<string>, carrier: Carrier }}
 */
function kernelAt(baseUrl, { port, id, proof }) {
  const post = async (/** @type {BodyInit} */ body, headers = {}) => {
    const response = await fetch(`${baseUrl}proxy/${Number(port)}/`, {
      method: "POST",
      headers: { "X-XSRFToken": /\b_xsrf=([^;]*)/.exec(document.cookie)?.[1] ?? "", ...headers },
      body,
    });
    if (response.headers.get("X-Proof") !== proof) throw new Error("This is not the widget's kernel.");
    if (!response.ok) throw new Refusal(await response.text());
    return response;
  };
  const ask = async (/** @type {Values} */ values) =>
    (await (await post(JSON.stringify({ id, values }))).json()).html;
  return {
    ask,
    carrier: {
      async send(file) {
        // No file leaves the page before the port is known to be the kernel's still.
        await ask({});
        await post(file, { "X-Widget": id, "X-File": encodeURIComponent(file.name) });
      },
      async fetch(name) {
        const response = await post(JSON.stringify({ id, file: name }));
        return new File([await response.blob()], decodeURIComponent(response.headers.get("X-File") ?? name));
      },
    },
  };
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
        // Otherwise the notebook takes the arrows and Enter as its own shortcuts. It leaves a text box its typing.
        this.addEventListener("focusin", ({ target }) => {
          if (target instanceof HTMLElement && target.matches(":not(:read-write), [data-entry]")) {
            target.dataset.lmSuppressShortcuts = "true";
          }
        });
        const { ask, carrier } = kernelAt(baseUrl, JSON.parse(this.dataset.address));
        attach(this, ask, carrier);
      }
    },
  );
}
