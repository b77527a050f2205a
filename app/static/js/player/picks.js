// A Hypnotist's pick. Until the server has the squad's sighting, the choice is among the rivals whom it ticked.
import { boxesOf, byId, on, reveal, within } from "./elements.js";

/** @param {string} player */
const teamOf = (player) => player.split("/")[0];

/** @param {string} player */
function pickButton(player) {
  const box = boxesOf(byId("sighting")).find(({ value }) => value === player);
  const team = box?.closest("fieldset");
  const button = Object.assign(document.createElement("button"), { type: "button", value: player });
  button.dataset.colour = team?.dataset.colour;
  button.append(team?.querySelector(".badge")?.cloneNode(true) ?? "", box?.getAttribute("aria-label") ?? player);
  return button;
}

/** @param {import("./phone.js").Phone} phone */
export function picks(phone) {
  on("click", "[data-hypnotist] button[aria-pressed=false]", (button) => {
    const { hypnotist: player = "", title } = /** @type {HTMLElement} */ (button.closest("[data-hypnotist]")).dataset;
    const about = { player, hypnotises: button.getAttribute("value") ?? "" };
    phone.outbox.forget((each) => each.kind === "pick" && each.state === "refused");
    phone.tell("pick", Object.entries(about), title, about);
  });

  /** @param {HTMLElement} card */
  function draw(card) {
    const { hypnotist = "", choices, picked } = card.dataset;
    /** @type {string[]} */
    const ticked = phone.told("sighting")[0]?.about.seen ?? [];
    const rivals = ticked.includes(hypnotist) ? ticked.filter((each) => teamOf(each) !== teamOf(hypnotist)) : [];
    /** @type {string[]} */
    const offered = choices ? JSON.parse(choices) : rivals;
    if (
      within(card, "button")
        .map((each) => each.getAttribute("value"))
        .join() !== offered.join()
    ) {
      card.querySelector(".choices")?.replaceChildren(...offered.map(pickButton));
    }
    const own = phone.told("pick").find(({ about }) => about.player === hypnotist);
    const chosen = own?.state === "waiting" || !picked ? own?.about.hypnotises : picked;
    for (const each of within(card, "button")) {
      const isChosen = each.getAttribute("value") === chosen;
      each.setAttribute("aria-pressed", String(isChosen));
      // Once the fight shows the other side's cards, a second thought is an objection.
      reveal(each, isChosen || !byId("counted"));
    }
    const isShown = offered.length > 0 && Boolean(chosen || !byId("counted"));
    reveal(card, isShown);
    return isShown;
  }

  return () => {
    const shown = within(document, "[data-hypnotist]").filter(draw);
    reveal(byId("picks"), phone.isFought && shown.length && byId("sighting")?.hidden);
  };
}
