/** Works a value out once for each combination of objects, and keeps it no longer than any of them. */
export function remember<Keys extends object[], Value>(
  make: (...keys: Keys) => Value,
): (...keys: Keys) => Value {
  interface Entry {
    next: WeakMap<object, Entry>;
    value?: Value;
  }
  const root: Entry = { next: new WeakMap() };
  return (...keys) => {
    let entry = root;
    for (const key of keys) {
      const found = entry.next.get(key) ?? { next: new WeakMap() };
      entry.next.set(key, found);
      entry = found;
    }
    return (entry.value ??= make(...keys));
  };
}
