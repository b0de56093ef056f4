// The browser's storage, which may be full or forbidden. Then things last as long as the page.

const PREFIX = "railtracks ";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} name @returns {T | null} */
export function load(name) {
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name));
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets it. @param {string} name @param {unknown} value */
export function store(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

export function storedNames() {
  const names = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
    }
  } catch {
    // Forbidden, so everything is in `unsaved`.
  }
  return [...names];
}
