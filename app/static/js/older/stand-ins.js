// What htmx and the pages' scripts use, and the oldest supported browsers lack. A current browser gets none of it.
{
  /** @type {(owner: object, name: string, value: unknown) => unknown} */
  const supply = (owner, name, value) =>
    name in owner || Object.defineProperty(owner, name, { value, configurable: true, writable: true });

  supply(AbortSignal, "timeout", (/** @type {number} */ milliseconds) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), milliseconds);
    return controller.signal;
  });

  /** @this {unknown[]} @param {number} index */
  function itemAt(index) {
    return this[index < 0 ? this.length + index : index];
  }
  supply(Array.prototype, "at", itemAt);

  /** @this {unknown[]} @param {(item: unknown, index: number) => unknown} fits */
  function lastFitting(fits) {
    return this.map(fits).map(Boolean).lastIndexOf(true);
  }
  supply(Array.prototype, "findLastIndex", lastFitting);

  /** @this {HTMLFormElement} */
  function submitByButton() {
    const button = this.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
    button.click();
    button.remove();
  }
  supply(HTMLFormElement.prototype, "requestSubmit", submitByButton);

  // Before iOS 15.4 a form does not say which of its buttons sent it. Enter, too, clicks a button.
  /** @type {HTMLButtonElement | null} */
  let clicked = null;
  /** @param {Event} event */
  const noteButton = ({ target }) => {
    clicked = /** @type {Element} */ (target).closest("button, [type=submit]");
    setTimeout(() => {
      clicked = null;
    });
  };
  /** @param {SubmitEvent} event */
  const nameButton = (event) => {
    if (event.submitter || clicked?.form !== event.target) return;
    Object.defineProperty(event, "submitter", { value: clicked });
  };
  addEventListener("click", noteButton, true);
  addEventListener("submit", nameButton, true);

  // Nor is there a <dialog>. base.css lays it out.
  if (!("HTMLDialogElement" in window)) {
    const dialogs = HTMLUnknownElement.prototype;
    /** @this {HTMLElement} */
    function show() {
      this.toggleAttribute("open", true);
    }
    /** @this {HTMLElement} */
    function close() {
      if (!this.hasAttribute("open")) return;
      this.removeAttribute("open");
      setTimeout(() => this.dispatchEvent(new Event("close")));
    }
    /** @this {HTMLElement} */
    function isOpen() {
      return this.hasAttribute("open");
    }
    Object.assign(dialogs, { show, showModal: show, close });
    Object.defineProperty(dialogs, "open", { get: isOpen });
    document.documentElement.toggleAttribute("data-no-dialog", true);
    addEventListener("submit", (event) => {
      const form = /** @type {Element} */ (event.target);
      if (form.getAttribute("method") !== "dialog") return;
      event.preventDefault();
      form.closest("dialog")?.close();
    });
  }
}
