// Leaving a step by the trail saves it first, so nothing typed is lost.
const form = document.getElementById("step");
let isChanged = false;

for (const kind of ["input", "change"]) form.addEventListener(kind, () => { isChanged = true; });
form.querySelector("#onward")?.addEventListener("click", () => { form.elements.next.value = ""; });

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-step]");
  if (!link || !isChanged) return;
  event.preventDefault();
  form.elements.next.value = link.dataset.step;
  form.requestSubmit();
});
