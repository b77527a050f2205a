// The editor's settings for its checks and its bots outlive the page, for each board.
import { keep, recall } from "../storage.js";

/**
 * @param {string} key
 * @param {HTMLFormElement[]} forms
 * @returns {boolean} Whether any field now differs from what the server sent.
 */
export function rememberSettings(key, forms) {
  const fields = forms.flatMap((form) => /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]));
  const sent = fields.map((field) => field.value);
  const kept = recall(key) ?? {};
  for (const field of fields) {
    field.value = kept[field.name] ?? field.value;
    field.addEventListener("change", () => {
      if (!field.checkValidity()) return;
      kept[field.name] = field.value;
      keep(key, kept);
    });
  }
  return fields.some((field, index) => field.value !== sent[index]);
}
