// "Was the squad there?" With the child's consent the phone looks once, at the fight, and sends a verdict.
import { now } from "../clock.js";
import { byId, on, revealState } from "./elements.js";
import { verdictOn } from "./position.js";

// Any later, and a squad that stood right may be on its way back.
const LATEST_SECONDS = 45;
const LOOK = { enableHighAccuracy: true, maximumAge: 5000, timeout: 30000 };

/** @param {import("./phone.js").Phone} phone */
export function positionCheck(phone) {
  on("click", "[data-consent]", ({ dataset }) => {
    phone.keep("consent", dataset.consent);
    if (dataset.consent !== "yes") return;
    // So that the browser asks its own question now, and not in the middle of the fight.
    navigator.geolocation.getCurrentPosition(
      () => {},
      (fault) => fault.code === fault.PERMISSION_DENIED && phone.keep("consent", "no"),
    );
  });

  /** @param {import("./position.js").Ground} ground */
  function look(ground) {
    const { fightAt } = phone.round;
    /** @param {GeolocationPosition | null} found */
    const tell = (found) => {
      if (phone.round.fightAt !== fightAt || phone.recall("consent") !== "yes") return;
      const isTimely = found && now() - fightAt <= LATEST_SECONDS;
      phone.tell("position", [["verdict", isTimely ? verdictOn(ground, found.coords) : "cannot_tell"]]);
    };
    phone.keep("looked", fightAt);
    if (now() - fightAt > LATEST_SECONDS) tell(null);
    else navigator.geolocation.getCurrentPosition(tell, () => tell(null), LOOK);
  }

  return () => {
    const section = isSecureContext && navigator.geolocation ? byId("position") : null;
    const consent = phone.recall("consent");
    revealState(section, phone.isFought && !consent ? null : (consent ?? "unasked"));
    const isDue = consent === "yes" && phone.isFought && phone.recall("looked") !== phone.round.fightAt;
    if (section && isDue) look(JSON.parse(section.dataset.ground ?? ""));
  };
}
