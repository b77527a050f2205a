// A new game takes the chosen theme's title for its name, until the organiser types another.
const choice = /** @type {HTMLSelectElement} */ (document.querySelector("[name=theme]"));
const name = /** @type {HTMLInputElement} */ (document.querySelector("[name=name]"));
const titles = ["", ...[...choice.options].map((option) => option.dataset.title)];

choice.addEventListener("change", () => {
  if (titles.includes(name.value)) name.value = choice.selectedOptions[0].dataset.title ?? "";
});
