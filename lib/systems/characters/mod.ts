export { charGru } from "./char_gru.ts";
export { contextualLstm } from "./contextual_lstm.ts";
export { deepEncoding } from "./deep_encoding.ts";
export { applyScript, editScript, type EditStep } from "./edit_script.ts";
