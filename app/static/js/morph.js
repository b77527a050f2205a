// Changes a part of the page in place, and leaves alone what its user has typed, ticked, opened, focused or scrolled to.
const MADE = "kept-";
const VERSION = "base_version";
const CONTROLS = "input, select, textarea";
// What the server has taken from a control is no longer its user's unfinished work.
const accepted = new WeakMap();
const released = new WeakSet();
const ids = new Map();

const all = (root, selector) => [...root.querySelectorAll(selector)];
const isTick = (control) => control.type === "checkbox" || control.type === "radio";
const isEditable = (control) => !["hidden", "file", "submit", "button", "reset", "image"].includes(control.type);
const target = (form) => ["hx-post", "hx-put", "hx-patch", "hx-delete", "hx-get", "action"].map((name) => form?.getAttribute(name)).join();

function valueOf(control) {
  if (isTick(control)) return control.checked;
  return control.options ? JSON.stringify([...control.selectedOptions].map(({ value }) => value)) : control.value;
}

function defaultOf(control) {
  if (isTick(control)) return control.defaultChecked;
  if (!control.options) return Object.assign(control.cloneNode(true), { value: control.defaultValue }).value;
  const options = [...control.options];
  const chosen = options.filter((option) => option.defaultSelected);
  if (!chosen.length && !control.multiple) chosen.push(...options.filter((option) => !option.disabled).slice(0, 1));
  return JSON.stringify(chosen.map(({ value }) => value));
}

function put(control, value) {
  if (valueOf(control) === value) return;
  if (isTick(control)) control.checked = value;
  else if (!control.options) control.value = value;
  else if (control.multiple) for (const option of control.options) option.selected = JSON.parse(value).includes(option.value);
  else control.value = JSON.parse(value)[0];
}

function isUnfinished(control) {
  const value = valueOf(control);
  return control.validity.badInput || (value !== defaultOf(control) && value !== accepted.get(control));
}

// htmx pairs nodes that have no id by their position, which could move typed text into another team's form.
function name(root) {
  const counts = new Map();
  const give = (node, ...traits) => {
    if (node.getAttribute("id")) return;
    const kind = JSON.stringify(traits);
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const key = kind + counts.get(kind);
    if (!ids.has(key)) ids.set(key, MADE + ids.size);
    node.setAttribute("id", ids.get(key));
  };
  for (const form of all(root, "form")) {
    const fixed = all(form, "[type=hidden]").filter((field) => field.name !== VERSION);
    give(form, target(form), fixed.map((field) => [field.name, field.value]));
  }
  for (const control of all(root, CONTROLS).filter(isEditable)) {
    give(control, control.closest("form")?.getAttribute("id"), control.name, isTick(control) && control.value);
  }
}

// A <details> with no id is known by what it holds, by its summary, or else by its place.
function pairDetails(region, incoming) {
  const unnamed = (root) => all(root, "details").filter(({ id }) => !id || id.startsWith(MADE));
  const [old, fresh] = [unnamed(region), unnamed(incoming)];
  const marks = [
    (node) => node.querySelector("[id]")?.getAttribute("id"),
    (node) => node.querySelector("summary")?.textContent.trim(),
    (node) => old.length === fresh.length && `at ${Math.max(old.indexOf(node), fresh.indexOf(node))}`,
  ];
  old.forEach((node, index) => (node.id = `${MADE}details-${index}`));
  const unpaired = new Set(old);
  for (const mark of marks) {
    for (const node of unpaired) {
      const twin = mark(node) && fresh.find((other) => !other.id && mark(other) === mark(node));
      if (twin && unpaired.delete(node)) twin.id = node.id;
    }
  }
}

function holdInput(region) {
  const controls = () => all(region, CONTROLS).filter(isEditable);
  const held = new Map(controls().filter(isUnfinished).map((control) => {
    const version = !released.has(control.form) && control.form?.elements[VERSION]?.value;
    return [control.id, { value: valueOf(control), target: target(control.form), version }];
  }));
  for (const form of all(region, "form")) released.delete(form);
  return () => {
    const isHeld = (control) => held.get(control.id)?.target === target(control.form);
    for (const control of controls().filter((each) => !isHeld(each))) {
      put(control, defaultOf(control));
      accepted.delete(control);
    }
    for (const control of controls().filter(isHeld)) {
      const { value, version } = held.get(control.id);
      put(control, value);
      if (version && control.form.elements[VERSION]) control.form.elements[VERSION].value = version;
    }
  };
}

function holdView() {
  const focused = document.activeElement;
  const { top, bottom } = focused.getBoundingClientRect();
  const isTyping = focused.matches(CONTROLS) && bottom > 0 && top < innerHeight;
  // Safari does not anchor the scroll by itself, and no browser does at the top of a page.
  const anchor = isTyping ? focused : scrollY > 0 && document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  const before = anchor && [anchor.getBoundingClientRect().top, anchor.cloneNode(true)];
  return () => {
    if (focused.isConnected && document.activeElement !== focused) focused.focus({ preventScroll: true });
    const isSame = anchor?.isConnected && (isTyping || anchor.isEqualNode(before[1]));
    if (isSame && anchor.getClientRects().length) scrollBy(0, anchor.getBoundingClientRect().top - before[0]);
  };
}

export function morph(region, html) {
  const incoming = Object.assign(document.createElement("template"), { innerHTML: html });
  name(region);
  name(incoming.content);
  pairDetails(region, incoming.content);
  const restorers = [holdInput(region), holdView()];
  // The nodes have changed by the time that this returns, so no keystroke can fall in between.
  const settled = htmx.swap({ text: incoming.innerHTML, target: region, swap: "innerMorph", sourceElement: region });
  for (const restore of restorers) restore();
  return settled;
}

// Call when a form is sent, and call the result once the server has taken it: what was sent then follows the server again.
export function noteSending(form) {
  const sent = all(form, CONTROLS).map((control) => [control, valueOf(control)]);
  return () => {
    for (const [control, value] of sent) accepted.set(control, value);
    releaseVersion(form);
  };
}

// At the next change the form keeps what was typed, but takes the current version.
export const releaseVersion = (form) => released.add(form);
