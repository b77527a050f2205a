// Which squads have said who was there, and the captain's answer for one that has no phone. It is given blind.
import { element, fill, streetName, tables, who, word } from "../draw.js";
import { badge, onSubmit, part, playerName, tell, toldLately } from "./scene.js";
import { squadWords } from "./standing.js";

const TAGS = { nothing: "", stands: "good", sent: "warn", waiting: "warn", refused: "bad" };
/** @type {import("./scene.js").Scene} */
let scene;
/** @type {string | null} The street that the form is open for. */
let asked = null;

/** @param {import("./scene.js").Scene} current */
export const wordsOf = (current) => squadWords(current.lines, current.fought, toldLately(current, "sighting"));
const ticked = () => [...part("sighting").querySelectorAll("input")].flatMap((box) => (box.checked ? [box.value] : []));

/** @param {string[]} seen */
function grid(seen) {
  const { players, rivals } = scene.plan.offer;
  /** @type {string[]} */
  const everyone = [...players.map((/** @type {{ id: string }} */ { id }) => id), ...rivals];
  return [...new Set([tables.team, ...Object.keys(scene.teams)])].map((team) => {
    const tiles = everyone
      .filter((id) => id.startsWith(`${team}/`))
      .map((id) => {
        const box = { type: "checkbox", value: id, checked: seen.includes(id), "aria-label": playerName(scene, id) };
        return element("label", {}, element("input", box), element("span", {}, id.split("/")[1]));
      });
    const { name, colour } = scene.teams[team];
    return element("fieldset", { "data-colour": colour }, element("legend", {}, badge(scene, team), name), ...tiles);
  });
}

function drawForm() {
  part("sighting").hidden = !asked;
  if (!asked) return;
  const seen = ticked();
  const leftOut = scene.lines.filter(({ player, street }) => street === asked && !seen.includes(player));
  const names = who(
    scene.plan,
    leftOut.map(({ player }) => player),
  );
  part("sighting-title").textContent = word("who_was_there", { street: streetName(asked) });
  part("sighting-left-out").hidden = !leftOut.length;
  part("sighting-left-out").textContent = word("sighting_left_out", { who: names });
  part("sighting-again").hidden = wordsOf(scene).find(({ street }) => street === asked)?.said === "nothing";
}

/** @param {import("./scene.js").Scene} current */
export function drawSquadWords(current) {
  if (scene?.round !== current.round || scene.fightAt < current.fightAt) asked = null;
  scene = current;
  const words = wordsOf(scene);
  // A squad can speak only in a street where the server has it.
  part("squad-words").hidden = !words.length || Boolean(scene.fought && scene.isOwnPlan);
  const rows = words.map(({ street, said }) => {
    const tag = element("small", { class: `tag ${TAGS[said]}` }, word(`squad_${said}`));
    const action = { type: "button", value: street, "aria-expanded": String(street === asked) };
    const button = element("button", action, word(said === "nothing" ? "answer_for_squad" : "correct_squad"));
    return element("li", { "data-said": said }, element("span", {}, element("b", {}, streetName(street)), tag), button);
  });
  fill("squad-list", rows);
  drawForm();
}

/** @param {string | null} street */
function ask(street) {
  asked = street;
  const seen = wordsOf(scene).find((each) => each.street === street)?.seen ?? [];
  part("sighting-grid").replaceChildren(...(street ? grid(seen) : []));
  drawSquadWords(scene);
  if (street) part("sighting").scrollIntoView();
}

part("squad-list").addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (button) ask(button.value === asked ? null : button.value);
});
part("sighting").addEventListener("change", drawForm);
part("sighting-cancel").addEventListener("click", () => ask(null));
onSubmit("sighting", () => {
  const [street, seen] = [asked, ticked()];
  if (!street) return;
  const isAnyOfOurs = scene.lines.some((line) => line.street === street && seen.includes(line.player));
  if (!isAnyOfOurs && !confirm(word("confirm_no_squad"))) return;
  ask(null);
  tell(scene, "sighting", [["street", street], ...seen.map((player) => ["seen", player])], { street, seen });
  part("squad-words").scrollIntoView({ block: "nearest" });
});
