// A marshal picks a street, and at the fight says who stands in it.
import { byId, drawSendButton, on, reveal, revealState, tickedIn, tickOnly } from "./elements.js";

/** @param {import("./phone.js").Phone} phone */
export function marshal(phone) {
  /** @type {number | null} The fight whose answer is being changed. */
  let changing = null;
  const menu = () => /** @type {HTMLSelectElement | null} */ (byId("street"));
  const latest = () => phone.told("sighting").find(({ about }) => about.street === menu()?.value);

  /** @returns {string[] | undefined} What has been said of the chosen street. */
  const said = () => latest()?.about.seen ?? JSON.parse(byId("sent")?.dataset.seen ?? "{}")[menu()?.value ?? ""];

  on("change", "#street", () => {
    // A street that is put right before sending keeps its ticks.
    if (byId("watch")?.hidden) tickOnly(byId("watch"), []);
    changing = null;
    phone.keep("street", { id: menu()?.value, round: phone.round.number });
  });
  on("click", "#change-answer", () => {
    changing = phone.round.fightAt;
    tickOnly(byId("watch"), said() ?? []);
  });
  on("submit", "#watch", (form) => {
    const [street, seen] = [menu()?.value ?? "", tickedIn(form)];
    if (!seen.length && !confirm(form.dataset.confirm)) return;
    changing = null;
    const fields = [["street", street], ...seen.map((player) => ["seen", player])];
    phone.tell("sighting", fields, form.dataset.title, { street, seen });
    scrollTo(0, 0);
  });

  return () => {
    const [select, kept] = [menu(), phone.recall("street")];
    // Each round asks anew, or a marshal who has walked on would tell of the wrong street.
    const street = kept?.round === phone.round.number ? kept.id : "";
    if (select && select.dataset.shown !== street) select.value = select.dataset.shown = street;
    const isAsking = Boolean(select) && phone.isFought && (!said() || changing === phone.round.fightAt);
    reveal(byId("before-fight"), !phone.isFought);
    reveal(byId("watch"), isAsking);
    drawSendButton(isAsking, tickedIn(byId("watch")).length, true);
    const state = latest()?.state === "waiting" ? "waiting" : "received";
    revealState(byId("sent"), phone.isFought && !isAsking ? state : null);
  };
}
