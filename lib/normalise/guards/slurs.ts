/** No model's edit may write a slur that the text didn't hold. */
import { LONG_WORD, slursIn } from "../../text/slurs.ts";
import type { Guard } from "./site.ts";

/** Slurs that are too like innocent words to be masked in what is shown. No model needs to write them either. */
const ALSO = new RegExp(
  "^(beaner|coon|coolie|chinaman|dago|dark(ie|y)|gook|golliwog|gyp(p?o)?|half-?breed|homo|honk(ie|y)|injun|jap|" +
    "jigaboo|kaffir|kraut|lesbo|mongoloid|pickaninny|pikey|polack|poof(ter)?|raghead|redskin|sambo|shemale|skank|" +
    "spaz|spick?|squaw|tard|towelhead|wetback|wog|wop|yid|zipperhead)(e?s)?$",
);

export const writesSlur: Guard = (from, to) => {
  const written = to.toLowerCase(), held: string[] = from.toLowerCase().match(LONG_WORD) ?? [];
  const slurs = [...slursIn(written), ...written.match(LONG_WORD)?.filter((word) => ALSO.test(word)) ?? []];
  // The text must hold the very word: `retardant` holds no slur.
  return slurs.some((slur) => !held.includes(slur));
};
