/**
 * `items.map(change)`, for the hottest code. V8's own `map` gives one kind of array before its caller is optimised and
 * another after, and every function that then meets the new kind has to be compiled again.
 */
export function mapped<T, U>(items: readonly T[], change: (item: T) => U): U[] {
  const changed: U[] = [];
  for (let i = 0; i < items.length; i++) changed.push(change(items[i]!));
  return changed;
}
