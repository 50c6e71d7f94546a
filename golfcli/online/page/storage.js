// What the browser keeps between visits. A private window may refuse, and the page works without it.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`golf ${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`golf ${key}`, value);
  } catch {}
}
