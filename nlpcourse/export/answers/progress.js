// The reader's progress: in localStorage, or in memory if that is unavailable or full.

const STORAGE_KEY = "nlpcourse-progress-v1";

/**
 * A map that dispatches "change" after a write, and "clear" after it is emptied. Its keys are:
 *   answer/NUMBER    the last answer to an exercise
 *   attempt/ID       whether the first attempt at a practice problem was correct
 *   widget/ID        the menus and the current problem of a practice widget
 */
class Progress extends EventTarget {
  entries = {};
  isPersistent = true;

  constructor() {
    super();
    this.load();
    addEventListener("storage", ({ key, newValue }) => {
      if (key === STORAGE_KEY || key === null) this.reload(newValue === null);
    });
    // A page in the back-forward cache misses storage events.
    addEventListener("pageshow", ({ persisted }) => persisted && this.reload(false));
  }

  reload(isCleared) {
    this.load();
    if (isCleared) this.dispatchEvent(new Event("clear"));
    this.dispatchEvent(new Event("change"));
  }

  load() {
    if (!this.isPersistent) return;
    try {
      this.entries = { ...JSON.parse(localStorage.getItem(STORAGE_KEY)) };
    } catch (error) {
      this.entries = {};
      this.isPersistent = error instanceof SyntaxError; // the next write replaces invalid JSON
    }
  }

  set(key, value) {
    this.load(); // another tab may have written since the last event
    this.entries[key] = value;
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this.entries));
    } catch {
      this.isPersistent = false;
    }
    this.dispatchEvent(new Event("change"));
  }

  clear() {
    this.entries = {};
    try {
      localStorage.removeItem(STORAGE_KEY);
    } catch {
      this.isPersistent = false;
    }
    this.reload(true);
  }
}

/** Return a line that says whether `progress` is saved, with a button that clears it. */
function createProgressFooter(progress) {
  const status = createElement("span");
  const updateStatus = () => {
    status.textContent = progress.isPersistent ? LABELS.progressSaved : LABELS.progressNotSaved;
  };
  updateStatus();
  progress.addEventListener("change", updateStatus);
  const button = createButton(LABELS.clearProgress, () => {
    if (confirm(LABELS.confirmClear)) progress.clear();
  });
  return createElement("div", { className: "answer-progress" }, status, button);
}
