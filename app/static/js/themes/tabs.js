// The editor's tabs. The address remembers the open one, through a reload and the Back button.
import { byId, form } from "./elements.js";

let onOpen = () => {};

export function markTab() {
  for (const link of form.querySelectorAll("[data-to-tab]")) {
    if (link.getAttribute("data-to-tab") === form.dataset.tab) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

/** @param {string} tab */
function open(tab) {
  form.dataset.tab = byId(`tab-${tab}`) ? tab : "story";
  markTab();
  onOpen();
}

/** @param {string} field */
export function goToField(field) {
  const control = byId(`f-${field}`) ?? byId(`fault-${field}`);
  const tab = control?.closest("[data-on-tab]")?.getAttribute("data-on-tab");
  if (!tab) return;
  history.replaceState(null, "", `#${tab}`);
  open(tab);
  control.scrollIntoView({ block: "center" });
  control.focus({ preventScroll: true });
  if (control instanceof HTMLInputElement && control.type !== "file") control.select();
}

/** @param {() => void} whenOpened */
export function startTabs(whenOpened) {
  onOpen = whenOpened;
  addEventListener("hashchange", () => {
    open(location.hash.slice(1));
    if (form.getBoundingClientRect().top < 0) scrollTo(0, 0);
  });
  form.addEventListener("click", (event) => {
    const field = /** @type {Element} */ (event.target).closest("[data-to-field]")?.getAttribute("data-to-field");
    if (!field) return;
    event.preventDefault();
    goToField(field);
  });
  open(location.hash.slice(1));
}
