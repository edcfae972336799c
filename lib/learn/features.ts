/** A piece of code that a saved model may depend on. The model finds it again by its name and version. */
export interface Versioned {
  readonly name: string;
  readonly version: number;
  /** Kept only for the saved models that need it. New models don't use it. */
  readonly retired?: boolean;
}

/** One thing that a classifier knows of an example. */
export interface Feature<Compute = unknown> extends Versioned {
  /** What it measures, in plain words. */
  readonly about: string;
  readonly compute: Compute;
}

/**
 * Defines a feature. Saved models have learned what its values mean, so never change them: add a feature with a new
 * name or a higher `version`, and mark the old one `retired`.
 */
export function feature<Compute>(
  name: string,
  about: string,
  compute: NoInfer<Compute>,
  { version = 1, retired = false }: Partial<Omit<Versioned, "name">> = {},
): Feature<Compute> {
  return { name, version, retired, about, compute };
}

/** Those that a new model uses. */
export function current<Item extends Versioned>(items: readonly Item[]): Item[] {
  return items.filter(({ retired }) => !retired);
}
