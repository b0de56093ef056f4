// The browser's storage, which may be full or forbidden. Then things last as long as the page.

const unsaved = new Map();

export function recall(name) {
  try {
    return unsaved.has(name) ? unsaved.get(name) : JSON.parse(localStorage.getItem(`railtracks ${name}`));
  } catch {
    return null;
  }
}

/** Null forgets it. */
export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(`railtracks ${name}`);
    else localStorage.setItem(`railtracks ${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
