// The browser's storage, which may be full or forbidden. Then things last as long as the page.

const PREFIX = "railtracks ";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} name @returns {T | null} */
export function load(name) {
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name));
  let text = null;
  try {
    text = localStorage.getItem(PREFIX + name);
    return JSON.parse(text ?? "null");
  } catch {
    // The caller will write over damaged text, so a copy is kept first.
    if (text !== null) store(`damaged ${name}`, text);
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

/** @param {string} start Only the names that begin with this. */
export function storedNames(start = "") {
  const names = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
    }
  } catch {
    // Forbidden, so everything is in `unsaved`.
  }
  return [...names].filter((name) => name.startsWith(start));
}

/** False if something will be lost when the page closes. */
export const isAllStored = () => [...unsaved.values()].every((value) => value === null);

/** Asks the browser not to clear the storage when space runs short. Some browsers ask the player. */
export function askToKeepStorage() {
  if (load("asked-to-keep")) return;
  store("asked-to-keep", true);
  navigator.storage?.persist?.().catch(() => {});
}
