// Small ways of finding and showing things, for pages whose sections come and go.

/** @param {string} id */
export const byId = (id) => document.getElementById(id);

/**
 * @param {ParentNode | null} root
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export const within = (root, selector) => /** @type {HTMLElement[]} */ ([...(root?.querySelectorAll(selector) ?? [])]);

/**
 * @param {HTMLElement | null} element
 * @param {unknown} isShown
 */
export function reveal(element, isShown) {
  if (element && element.hidden === Boolean(isShown)) element.hidden = !isShown;
}

/**
 * Shows a section with only its parts for that state, or hides it if there is none.
 * @param {HTMLElement | null} section
 * @param {string | null} state
 */
export function revealState(section, state) {
  reveal(section, state);
  for (const part of within(section, "[data-when]")) reveal(part, part.dataset.when === state);
}

/**
 * @param {"click" | "submit" | "change"} type
 * @param {string} selector
 * @param {(element: HTMLElement) => void} act
 */
export function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const element = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(selector));
    if (element && type === "submit") event.preventDefault();
    if (element) act(element);
  });
}

/** @param {HTMLElement | null} form */
export const boxesOf = (form) => /** @type {HTMLInputElement[]} */ (within(form, "[name=seen]"));

/** @param {HTMLElement | null} form */
export const tickedIn = (form) => boxesOf(form).flatMap(({ checked, value }) => (checked ? [value] : []));

/**
 * @param {HTMLElement | null} form
 * @param {string[]} players
 */
export function tickOnly(form, players) {
  for (const box of boxesOf(form)) box.checked = players.includes(box.value);
}

/**
 * @param {boolean} isShown
 * @param {number} count
 * @param {boolean} isReady
 */
export function drawSendButton(isShown, count, isReady) {
  const [button, counter] = [byId("send"), byId("count")];
  reveal(button, isShown);
  button?.toggleAttribute("disabled", !isReady);
  if (counter && counter.textContent !== String(count)) counter.textContent = String(count);
}
