// Adds up each deck, and fills in the presets that the server sent.
const form = document.getElementById("step");
const counts = [...form.querySelectorAll("input[data-team]")];

function addUp() {
  for (const total of form.querySelectorAll("[data-total]")) {
    const own = counts.filter((count) => count.dataset.team === total.dataset.total);
    const cards = own.reduce((sum, count) => sum + Number(count.value), 0);
    total.querySelector("b").textContent = cards;
    total.className = `tag ${cards < Number(total.dataset.players) ? "bad" : "good"}`;
  }
}

form.addEventListener("input", addUp);
form.addEventListener("click", ({ target }) => {
  const { preset } = target.dataset;
  if (!preset) return;
  for (const count of counts) {
    count.value = preset === "first" ? count.closest("tr").querySelector("input").value : count.dataset[preset];
  }
  form.dispatchEvent(new Event("input"));
});
addUp();
