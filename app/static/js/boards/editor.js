// The board editor: wires the map, the tools and the cards beside it to the server.
import { say } from "../notice.js";
import { paintHeat } from "./balance.js";
import { fitCaptions } from "./captions.js";
import { makeChart } from "./chart.js";
import { rememberSettings } from "./settings.js";
import { makeTools } from "./tools.js";
import { address, chosen, edit, select, settled, step } from "./workbench.js";

const root = document.getElementById("workbench");
const undoButton = document.getElementById("undo");
const chart = makeChart(root.querySelector(".chart"), {
  onTap: (at, element) => {
    // A touch moves no focus, and a name that was being typed is saved when its field is left.
    if (document.activeElement.matches("#chosen input")) document.activeElement.blur();
    tools.onTap(at, element);
  },
});
const tools = makeTools(chart);
const pictureWidth = () => chart.svg.querySelector("image")?.getAttribute("width");
let shownWidth = pictureWidth();

function spotOf(street) {
  const band = [...chart.svg.querySelectorAll("[data-street]")].find((each) => each.dataset.street === street);
  return band?.dataset.spot.split(" ").map(Number);
}

async function pick(street) {
  if (tools.offer(street, spotOf(street))) return;
  tools.take();
  await select(street);
  if (spotOf(street)) chart.reveal(spotOf(street));
  document.getElementById("chosen").focus({ preventScroll: true });
  root.querySelector(".table-top").scrollIntoView({ block: "nearest" });
}

function save(form) {
  const input = form.querySelector("input");
  if (input.value === input.defaultValue || !form.reportValidity()) return;
  input.dataset.sent = input.value;
  edit({ kind: form.dataset.edit, street: chosen() || null, [input.name]: input.value });
}

const undo = () => tools.unpoint() || step("undo");

root.addEventListener("click", ({ target, detail: clicks }) => {
  const button = target.closest("button");
  if (!button) return;
  const { select: street, tool, edit: kind, with: fields, done } = button.dataset;
  if (button === undoButton) undo();
  else if (button.id === "redo") step("redo");
  // The second half of a double click would land on whatever the first has put there.
  else if (clicks > 1) return;
  else if (street !== undefined) pick(street);
  else if (tool) tools.toggle(tool);
  else if (kind) edit({ kind, street: chosen(), ...JSON.parse(fields ?? "{}") }).then((isMade) => isMade && done && say(done, "good"));
});
// A link must wait for the name that was typed just before it.
document.querySelector(".masthead").addEventListener("click", async (event) => {
  const link = event.target.closest("a");
  if (!link || !root.hasAttribute("aria-busy")) return;
  event.preventDefault();
  await settled();
  link.click();
});
root.addEventListener("change", ({ target }) => {
  if (target.dataset.switch) edit({ kind: target.dataset.switch, street: chosen(), on: target.checked });
  else if (target.form?.dataset.edit) save(target.form);
  else if (target.form?.id === "game-settings" && target.form.reportValidity()) select();
});
root.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target.dataset.edit) save(event.target);
});
root.addEventListener("shown", ({ detail: { isOther, isChanged, box } }) => {
  if (isChanged) chart.reset(box);
  if (pictureWidth() !== shownWidth) chart.frame();
  shownWidth = pictureWidth();
  if (isOther && chosen()) root.querySelector(".side").scrollTo(0, 0);
  fitCaptions(chart.svg, chart.pixel());
  tools.onShown();
  paintHeat();
});
addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (key === "escape") tools.take();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.matches("input:not([type=checkbox])")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) step("redo");
  else undo();
});

if (rememberSettings(`checks ${address}`, [...document.querySelectorAll("#game-settings, #trial")])) select();
tools.take("needsHub" in root.dataset ? "outline_hub" : null);
fitCaptions(chart.svg, chart.pixel());
