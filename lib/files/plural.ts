const IRREGULAR = new Map(
  ("foot:feet tooth:teeth man:men woman:women child:children person:people mouse:mice leaf:leaves half:halves " +
    "knife:knives shelf:shelves life:lives calf:calves vertebra:vertebrae phalanx:phalanges criterion:criteria " +
    "aircraft:aircraft equipment:equipment personnel:personnel feet:feet").split(" ")
    .map((pair) => pair.split(":") as [string, string]),
);

/** The plural of an English noun or phrase: `foreign bodies`, `points of derailment`. A plural stays as it is. */
export function pluralOf(phrase: string): string {
  return phrase.replace(/\p{L}+(?= of |$)/iu, (word) => {
    const lower = word.toLowerCase(), irregular = IRREGULAR.get(lower);
    if (irregular) {
      return word === word.toUpperCase() ? irregular.toUpperCase() : word[0] + irregular.slice(1);
    }
    if (/(fore|work|line|brake|switch|crafts|repair|sales|fire|watch|police)man$/.test(lower)) {
      return `${word.slice(0, -2)}en`;
    }
    if (lower.endsWith("sis")) return `${word.slice(0, -2)}es`;
    if (/(ss|us|^gas|^lens|x|z|ch|sh)$/.test(lower)) return `${word}es`;
    if (/[^aeiou]y$/.test(lower)) return `${word.slice(0, -1)}ies`;
    return lower.endsWith("s") ? word : `${word}s`;
  });
}

/** A unit as it is after "1": `foot`, `square inch`, `gallon per minute`. */
export function singularOf(unit: string): string {
  return unit.replace(
    /\p{L}+(?= per | an? |$)/iu,
    (word) => word.replace(/^(f)eet$/i, "$1oot").replace(/(?<=ch|sh|x)es$|(?<=.[^aisu])s$/i, ""),
  );
}
