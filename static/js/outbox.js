// Actions that the server has not yet acknowledged. They outlive reloads and lost connections.
// Each has a storage key of its own, so two tabs never overwrite each other's.

export class Outbox {
  #unstored = new Map();

  constructor(prefix) {
    this.prefix = `${prefix}:outbox:`;
  }

  #key({ task, turn }) {
    return `${this.prefix}${task}:${turn}`;
  }

  add(action) {
    try {
      localStorage.setItem(this.#key(action), JSON.stringify(action));
    } catch {
      // Storage is full or forbidden. The action is still sent while this page stays open.
      this.#unstored.set(this.#key(action), action);
    }
  }

  remove(action) {
    if (!this.#unstored.delete(this.#key(action))) localStorage.removeItem(this.#key(action));
  }

  all() {
    const stored = Object.keys(localStorage)
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => JSON.parse(localStorage.getItem(key)));
    const actions = [...stored.filter(Boolean), ...this.#unstored.values()];
    return actions.sort((a, b) => a.task - b.task || a.turn - b.turn);
  }

  onAddedElsewhere(listener) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(this.prefix) && newValue) listener(JSON.parse(newValue));
    });
  }
}
