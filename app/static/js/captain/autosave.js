// Saves a draft whose captain forgets to: after a short rest, as the fight draws near, and when the phone is put away.
const REST_SECONDS = 8;
// Enough for a slow network to deliver it before the fight.
const LAST_SECONDS = 15;

/**
 * How long after an edit its draft is saved.
 * @param {number} secondsToFight
 */
export const autosaveDelay = (secondsToFight) => Math.max(0, Math.min(REST_SECONDS, secondsToFight - LAST_SECONDS));

/**
 * Only an edit sets it going, so a draft that is left from a voided round never saves itself.
 * @param {() => void} save
 */
export function startAutosave(save) {
  /** @type {number | null} */
  let timer = null;
  function cancel() {
    if (timer !== null) clearTimeout(timer);
    timer = null;
  }
  function saveNow() {
    if (timer === null) return;
    cancel();
    save();
  }
  document.addEventListener("visibilitychange", () => document.hidden && saveNow());
  addEventListener("pagehide", saveNow);
  return {
    cancel,
    /** @param {number} secondsToFight */
    edited(secondsToFight) {
      cancel();
      timer = setTimeout(saveNow, autosaveDelay(secondsToFight) * 1000);
    },
  };
}
