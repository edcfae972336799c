/** Draws numbers from [0, 1). It can be the `source` of any d3-random distribution. */
export type Random = () => number;

/** Scrambles 32 bits (the finaliser of MurmurHash3). */
export function mix32(value: number): number {
  value = Math.imul(value ^ value >>> 16, 0x85ebca6b);
  value = Math.imul(value ^ value >>> 13, 0xc2b2ae35);
  return (value ^ value >>> 16) >>> 0;
}

/**
 * The stream of random numbers that belongs to a seed and a purpose, such as `(seed, "shuffle", epoch)`.
 * Streams are independent, so a checkpoint's whole random state is its seed and its step.
 */
export function randomStream(seed: number, ...purpose: (string | number)[]): Random {
  const key = [seed, ...purpose].join("\0");
  let a = 0x9e3779b9, b = 0x243f6a88, c = 0xb7e15162, counter = 1;
  for (let i = 0; i < key.length; i++) {
    a = mix32(a ^ key.charCodeAt(i));
    b = mix32(b + a);
    c = mix32(c ^ b);
  }
  // Doty-Humphrey's small fast counting generator, sfc32.
  return () => {
    const drawn = (a + b | 0) + counter | 0;
    counter = counter + 1 | 0;
    a = b ^ b >>> 9;
    b = c + (c << 3) | 0;
    c = (c << 21 | c >>> 11) + drawn | 0;
    return (drawn >>> 0) / 2 ** 32;
  };
}

/** A copy of `items` in random order. */
export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [result[i], result[j]] = [result[j]!, result[i]!];
  }
  return result;
}
