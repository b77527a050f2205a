// Each tap in a roll call goes through the outbox, and shows at once.
import { word } from "./draw.js";
import { notShownYet, outbox } from "./mail.js";

export function drawRollCall() {
  for (const { about } of notShownYet("roll-call")) {
    const button = document.querySelector(`[data-roll="${CSS.escape(about.player)}"]`);
    button?.setAttribute("aria-pressed", String(about.isPresent));
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-roll]");
  if (!button) return;
  const about = {
    player: button.getAttribute("data-roll") ?? "",
    isPresent: button.getAttribute("aria-pressed") !== "true",
  };
  const form = Object.entries({ players: about.player, present: String(about.isPresent) });
  outbox.send({
    kind: "roll-call",
    title: word("roll-call"),
    url: `${location.pathname}/roll-call`,
    form,
    about,
    isUrgent: true,
  });
});
