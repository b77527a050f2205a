// The list of messages on the phone. Its tabs share it, so it is read anew each time.

/** @template Item */
export class Pouch {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
    /** @type {Item[] | null} Where storage is blocked or full, the list lasts as long as the page. */
    this.unstored = null;
  }

  /** @returns {Item[]} */
  read() {
    try {
      return this.unstored ?? JSON.parse(localStorage.getItem(this.name) ?? "[]");
    } catch {
      return [];
    }
  }

  /** @param {Item[]} items */
  write(items) {
    try {
      // First, so that a list that does not fit leaves no outdated one behind.
      localStorage.removeItem(this.name);
      if (items.length) localStorage.setItem(this.name, JSON.stringify(items));
      this.unstored = null;
    } catch {
      this.unstored = items;
    }
  }
}
