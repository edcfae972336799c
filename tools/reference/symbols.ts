/** What `deno doc` knows of a module. */

export interface DocumentedSymbol {
  name: string;
}

/** The exports of the module at `url`, types included. */
export async function documentedSymbols(url: string): Promise<DocumentedSymbol[]> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["doc", "--json", url],
  })
    .output();
  const decoder = new TextDecoder();
  if (!success) throw new Error(`deno doc failed: ${decoder.decode(stderr).trim().split("\n").at(-1)}`);
  return Object.values<{ symbols: DocumentedSymbol[] }>(JSON.parse(decoder.decode(stdout)).nodes)[0]!.symbols;
}
