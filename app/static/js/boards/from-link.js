// Has the server fetch the town that a pasted link shows, and tells how far that has come.

/** @typedef {{data: Blob, answers: string}} Fetched */

/**
 * @param {HTMLFormElement} form
 * @param {{
 *   begin: () => boolean,
 *   fail: (answer: string) => void,
 *   done: (data: Blob, answers: string) => void,
 * }} steps `begin` says whether the page is free for it.
 */
export function startLinkForm(form, { begin, fail, done }) {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const bar = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
  const words = /** @type {HTMLElement} */ (form.querySelector("[data-busy] span"));
  const seconds = /** @type {HTMLElement} */ (form.querySelector("[data-seconds]"));
  const reading = words.textContent;
  // Going back and on again must not ask the map server twice.
  /** @type {Map<string, Fetched>} */
  const fetched = new Map();

  /** @param {Fetched} town */
  function hand({ data, answers }) {
    words.textContent = reading;
    done(data, answers);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const link = input.value.trim();
    if (!begin()) return;
    const known = fetched.get(link);
    if (known) return hand(known);
    const since = Date.now();
    const ticking = setInterval(() => {
      seconds.textContent = `${Math.round((Date.now() - since) / 1000)} s`;
    }, 1000);
    words.textContent = form.dataset.asking ?? "";
    bar.removeAttribute("value");
    const request = new XMLHttpRequest();
    request.open("POST", form.action);
    request.setRequestHeader("Content-Type", "application/json");
    request.responseType = "blob";
    request.onprogress = ({ loaded, total }) => {
      if (total) bar.value = loaded / total;
    };
    request.onloadend = async () => {
      clearInterval(ticking);
      seconds.textContent = "";
      const answers = request.getResponseHeader("Import-With");
      if (!answers) return fail((await request.response?.text()) ?? "");
      const town = { data: request.response, answers };
      fetched.set(link, town);
      hand(town);
    };
    request.send(JSON.stringify({ link }));
  });
}
