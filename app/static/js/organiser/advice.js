// Fills the step's form with what the server advises. Saving the step stores it.
const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (part("step"));
const advised = Object.entries(JSON.parse(part("advice").dataset.fields ?? "{}")).map(([name, value]) => ({
  field: /** @type {HTMLInputElement} */ (form.elements.namedItem(name)),
  value: String(value),
}));

function showStanding() {
  const isTaken = advised.every(({ field, value }) => field.value === value);
  part("take-advice").hidden = isTaken;
  part("advice-taken").hidden = !isTaken;
}

part("take-advice").addEventListener("click", () => {
  for (const { field, value } of advised) field.value = value;
  form.dispatchEvent(new Event("input"));
  part("advice-taken").focus();
});
form.addEventListener("input", showStanding);
showStanding();
