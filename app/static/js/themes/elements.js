// The editor's fixed elements.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const form = /** @type {HTMLFormElement} */ (byId("editor"));

/**
 * The editor's address, on the board that is chosen.
 * @param {string} [path]
 * @param {Record<string, string>} [query]
 */
export function address(path = "", query = {}) {
  const board = /** @type {HTMLSelectElement | null} */ (form.querySelector("[data-board]"));
  return `${form.getAttribute("action")}${path}?${new URLSearchParams({ ...query, board: board?.value ?? "" })}`;
}

/**
 * The sentence in a refusal, or else that the server did not answer.
 * @param {Response} response
 */
export async function reasonOf(response) {
  const text = await response.text();
  const notice = new DOMParser().parseFromString(text, "text/html").querySelector("body > .notice");
  return notice?.textContent ?? document.body.dataset.noAnswer;
}
