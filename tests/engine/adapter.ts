/** Asked in another process, since Mesa's libraries can't share one with TensorFlow's. */
export const HAS_ADAPTER = new Deno.Command(Deno.execPath(), {
  args: ["eval", "Deno.exit(await navigator.gpu.requestAdapter() ? 0 : 1)"],
}).outputSync().success;
