// Counts heads as they are typed, and looks after a roster's preview.
import { keepPlace, restorePlace } from "./roster-table.js";

const typed = document.getElementById("step");
const roster = document.getElementById("roster");
const preview = document.getElementById("roster-preview");

typed.addEventListener("input", ({ target }) => {
  const lines = target.value.split("\n").map((line) => line.trim()).filter(Boolean);
  const isCount = lines.length === 1 && /^\d{1,4}$/.test(lines[0]);
  target.closest(".team-card").querySelector(".head-count").textContent = isCount ? lines[0] : lines.length;
});

if (roster) {
  const { file, pasted } = roster.elements;
  const send = () => htmx.trigger(roster, "submit");
  // While a preview shows, "Save and go on" would look like accepting it.
  new MutationObserver(() => {
    typed.hidden = preview.childElementCount > 0;
    if (!restorePlace() && typed.hidden) preview.scrollIntoView({ block: "nearest" });
  }).observe(preview, { childList: true });

  pasted.addEventListener("input", () => {
    file.value = "";
    preview.replaceChildren();
  });
  pasted.addEventListener("paste", () => setTimeout(() => send()));
  // Cleared first, or choosing the same file again after mending it would do nothing.
  file.addEventListener("click", () => { file.value = ""; });
  // A browser refuses to send a file that was mended after it was chosen.
  roster.querySelector("button").addEventListener("click", (event) => {
    if (!file.files.length) return;
    event.preventDefault();
    file.click();
  });
  file.addEventListener("change", () => {
    preview.replaceChildren();
    if (!file.files.length) return;
    pasted.value = "";
    send();
  });
  preview.addEventListener("change", ({ target }) => {
    keepPlace(target);
    send();
  });
  preview.addEventListener("click", ({ target }) => {
    if (target.id === "deal-again" || target.id === "read-as-shown") send();
    if (target.id === "discard-roster") preview.replaceChildren();
  });
}
