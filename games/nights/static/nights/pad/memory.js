// What this phone remembers between pages. A browser that refuses storage just forgets.

export function recall(name) {
  try {
    return localStorage.getItem(`headtable.${name}`);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`headtable.${name}`, value);
  } catch {
    // The value still serves for as long as this page is open.
  }
  return value;
}
