// Keeps a slip possible while it is typed: a card is in one hand, and only a Hypnotist has a pick.
const slip = document.querySelector(".slip");
const lines = [...slip.querySelectorAll(".slip-line")];
const cardOf = (line) => line.querySelector("[name=cards]");
const held = new Map(lines.map((line) => [line, cardOf(line).value]));

function showPicks() {
  for (const line of lines) {
    const pick = line.querySelector("[name=picks]");
    if (!pick) continue;
    if (!pick.options.length) {
      pick.append(document.getElementById("pick-options").content.cloneNode(true));
      pick.value = pick.dataset.pick;
    }
    pick.hidden = !cardOf(line).selectedOptions[0]?.hasAttribute("data-picks");
    if (pick.hidden || pick.selectedIndex < 0) pick.value = "";
  }
}

slip.addEventListener("change", ({ target }) => {
  if (target.name !== "cards") return;
  const line = target.closest(".slip-line");
  const other = lines.find((each) => each !== line && target.value && cardOf(each).value === target.value);
  if (other) cardOf(other).value = held.get(line);
  for (const each of lines) held.set(each, cardOf(each).value);
  showPicks();
});
slip.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-ditto]")) return;
  const index = lines.indexOf(target.closest(".slip-line"));
  const [above, own] = [index - 1, index].map((each) => lines[each].querySelector("[name=streets]"));
  own.value = above.value;
});
showPicks();
