/** The fixed examples that features are tried on, to give their signatures (see learn/needs.ts). */
import type { Convention } from "../data/convention.ts";
import type { LabelledDocument } from "../data/document.ts";

/** A miniature dataset: what to count, and what to describe. */
export interface Probe {
  convention: Convention;
  train: readonly LabelledDocument[];
  test: readonly LabelledDocument[];
  /** A word list, with its capitals. */
  words: readonly string[];
  lexicons: readonly (readonly [from: string, to: string])[][];
}

/** `ee=employee` is a token with its label, and `_` is a space in a label. */
function labelled(text: string): LabelledDocument {
  const pairs = text.split(" ").map((pair) => pair.split("="));
  return {
    tokens: pairs.map(([token]) => token!),
    labels: pairs.map((pair) => pair.at(-1)!.replaceAll("_", " ")),
  };
}

/** Never edit these. Every saved model holds signatures that were taken on them, and would be refused. */
export const PROBE: Probe = {
  convention: { case: "cased", placeholders: true },
  train: [
    "ee=Employee cut his l=left hand on the con=conveyor veyor= belt .",
    "The ee=employee was goin=going up a ladder 8'h=8'_high and hurt his l=left knee",
    "A rock 4 ft=feet l=long x 2 ft=feet wide fell on the hyd=hydraulic pump",
    "he=He was doin=doing a pre=pre-start -= start= check w/=with the the= crew on Monday",
    "Pump cv-12=<id> was leakin=leaking at 80 psi=PSI . it=It was 12'h=12'_high",
    "ee=Employee hurt his sholder=shoulder sooo=so badly that he dont=don't work",
    "the=The pump ph639=<id> and the belt ph12=<id> hit the rock in the cat-walk",
    "@bob said u=you can phone ur=your crew if ur=you're late #safety http://example.org",
    "EE=Employee SLIPPED=slipped on the café floor in nevada=Nevada and fell approx=approximately 3 ft=feet",
    "A pipe 9 ft=feet l=long hit his l=left hand , and the con man left the bearing in the pump",
    "teh=The crew was liftin=lifting the belt ab-7=<id> onto hisleg=his_leg at 60 psi=PSI",
  ].map(labelled),
  test: [
    "EE=Employee hurt his l=left shuolder=shoulder on the the= con=conveyor veyor= . then=Then he left",
    "a=A rock 37'h=37'_high and 6 ft=feet l=long was workin=working loose near xy-99=<id> at 90 PSI",
    "he=He cut hisknee=his_knee on the lad=ladder der= w/rules=with_rules , sooooo=so he used the fone=phone",
    "The brng=bearing in the hydr=hydraulic pummp=pump on the catwalk=cat-walk is appox=approximately ee/crew",
    "@ann ur=your pre=pre-start -= start= chek=check is tmrw=tomorrow b4=before monday=Monday #late",
    "McCoy saw Nevadda=Nevada in teh=the cafe=café , thx=thanks 2 u=you !!! www.example.org",
    "hyd-pump ee's ph77=<id> 3/8 l.h. approx.=approximately theee=the Loooong=long zzqx conveyorbelt",
    "ee=Employee said that the extraordinarily heavy crew and the long belt in the old pump fell on his hand " +
    "pneumonoultramicroscopicsilicovolcanoconiosis and 12345 l=left",
  ].map(labelled),
  words:
    ("a and approximately bearing belt check conveyor crew cut employee fell hand he his hurt hydraulic in " +
      "knee ladder left leg long loose on phone pump rock rules shoulder so the then was with working " +
      "I Monday Nevada PSI").split(" "),
  lexicons: [[["tmrw", "tomorrow"], ["ur", "our"], ["u", "us"]], [["thx", "thanks"], ["b4", "before"], [
    "ur",
    "your",
  ]]],
};
