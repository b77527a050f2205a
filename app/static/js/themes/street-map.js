// Street values on the editor's map. The list beside it holds them; a tap on a street changes the list.
import { say } from "../notice.js";
import { address, byId, form, reasonOf } from "./elements.js";
import { LOOK } from "./turns.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {string} name
 * @returns {Map<string, any>}
 */
const table = (name) => new Map(Object.entries(JSON.parse(byId("street-values").dataset[name] ?? "{}")));

/** By the street's id: the board's own values, and over them the theme's. */
function values() {
  const fields = new FormData(form);
  const typed = fields.getAll("street_value");
  const listed = new Map(fields.getAll("street").map((street, index) => [street, typed[index]]));
  const own = table("boardValues");
  return new Map([...table("streets")].map(([id, street]) => [id, String(listed.get(street) ?? own.get(id) ?? 1)]));
}

export function paintValues() {
  const [map, shown] = [byId("map-holder").querySelector(".map"), values()];
  for (const old of map?.querySelectorAll(".map-value") ?? []) old.remove();
  for (const caption of map?.querySelectorAll("[data-caption]") ?? []) {
    const value = shown.get(caption.getAttribute("data-caption") ?? "") ?? "1";
    if (!/^[02-9]$/.test(value)) continue;
    const mark = document.createElementNS(SVG, "g");
    mark.setAttribute("class", "map-value");
    mark.setAttribute("transform", `${caption.querySelector(".map-badge")?.getAttribute("transform")} scale(1.15)`);
    mark.innerHTML = `<path d="M-20 0l10-17h20L20 0 10 17h-20z"/><text y="7.5">×${value}</text>`;
    map?.append(mark);
  }
}

/** @param {(button: string) => void} press */
export function startStreetMap(press) {
  byId("map-holder").addEventListener("click", ({ target }) => {
    const id = /** @type {Element} */ (target).closest("[data-street]")?.getAttribute("data-street");
    if (!id) return;
    const brush = String(new FormData(form).get("brush"));
    // A second tap with the same value takes it away again.
    const value = values().get(id) === brush ? "1" : brush;
    const isUsual = value === String(table("boardValues").get(id) ?? 1);
    press(`street:${isUsual ? "" : value}:${table("streets").get(id)}`);
  });
  form.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLSelectElement && target.matches("[data-board]"))) return;
    for (const twin of form.querySelectorAll("select")) if (twin.matches("[data-board]")) twin.value = target.value;
    const response = await fetch(address("/map"), { headers: { "HX-Request": "true" } }).catch(() => undefined);
    if (!response?.ok) return say(response ? await reasonOf(response) : document.body.dataset.noAnswer);
    byId("map-holder").innerHTML = await response.text();
    press(LOOK);
  });
  paintValues();
}
