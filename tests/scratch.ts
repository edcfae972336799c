import { join } from "node:path";

/** A temporary folder for one test, with `using`. It is removed, and the environment restored, at the end. */
export function scratch() {
  const folder = Deno.makeTempDirSync({ prefix: "lexnorm-test-" });
  const before = new Map<string, string | undefined>();
  const assign = (name: string, value?: string) =>
    value === undefined ? Deno.env.delete(name) : Deno.env.set(name, value);
  return {
    folder,
    path: (name: string) => join(folder, name),
    /** Writes a file and gives its path. */
    write(name: string, content: string | Uint8Array) {
      Deno.writeFileSync(
        this.path(name),
        typeof content === "string" ? new TextEncoder().encode(content) : content,
      );
      return this.path(name);
    },
    read: (name: string) =>
      new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(join(folder, name))),
    list: (inside = "") => Array.from(Deno.readDirSync(join(folder, inside)), ({ name }) => name).sort(),
    setEnv(name: string, value?: string) {
      if (!before.has(name)) before.set(name, Deno.env.get(name));
      assign(name, value);
    },
    [Symbol.dispose]() {
      for (const [name, value] of before) assign(name, value);
      Deno.removeSync(folder, { recursive: true });
    },
  };
}
