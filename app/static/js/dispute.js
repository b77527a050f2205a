// Shows the fight with and without the ticked people, whenever the ticks or the placements change.
import { say } from "./notice.js";

let shown;

async function compare() {
  const form = document.getElementById("dispute");
  if (!form) return;
  const fields = [...new FormData(form)].filter(([name]) => name === "street" || name === "players");
  const address = `${form.dataset.comparison}?${new URLSearchParams(fields)}`;
  const wanted = (shown = `${address} ${form.dataset.version}`);
  const box = document.getElementById("comparison");
  if (box.dataset.shown === wanted && box.childElementCount) return;
  const response = await fetch(address).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (shown !== wanted) return;
  // An old answer must not pass for the answer to these ticks.
  box.innerHTML = html;
  box.dataset.shown = wanted;
  if (!response) say(document.body.dataset.noAnswer);
}

document.addEventListener("change", compare);
document.addEventListener("live", compare);
compare();
