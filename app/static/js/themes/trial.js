// "Is my variant any good?": has bots play the form as it stands, and shows their progress and verdict.
import { say } from "../notice.js";
import { address, byId, reasonOf } from "./elements.js";
import { messagesIn } from "./messages.js";

const [running, verdict, outdated] = ["trial-running", "verdict", "trial-outdated"].map(byId);
let stopper = new AbortController();
let hasChanged = false;

export function outdateVerdict() {
  hasChanged = true;
  outdated.hidden = !verdict.children.length;
}

/**
 * @param {number} played
 * @param {string} games
 */
function showProgress(played, games) {
  Object.assign(running.querySelector("progress") ?? {}, { max: games, value: played });
  Object.assign(running.querySelector("output") ?? {}, { value: `${played} / ${games}` });
}

/**
 * @param {FormData} body
 * @param {Record<string, string>} size
 */
async function play(body, size) {
  hasChanged = false;
  showProgress(0, size.games);
  const request = { method: "POST", body, headers: { "HX-Request": "true" }, signal: stopper.signal };
  const response = await fetch(address("/trial", size), request);
  if (!response.ok || !response.body) return say(await reasonOf(response));
  for await (const { played, refused, report } of messagesIn(response.body)) {
    if (refused) return say(refused);
    if (report) {
      [verdict.innerHTML, outdated.hidden] = [report, !hasChanged];
      return;
    }
    showProgress(played, size.games);
  }
  say(document.body.dataset.noAnswer);
}

/** @param {() => FormData} bodyOf */
export function startTrial(bodyOf) {
  byId("try").addEventListener("click", async () => {
    const keys = ["games", "teams", "players"];
    const fields = keys.map((key) => /** @type {HTMLInputElement} */ (byId(`trial-${key}`)));
    if (!running.hidden || !fields.every((field) => field.reportValidity())) return;
    [stopper, running.hidden] = [new AbortController(), false];
    const size = Object.fromEntries(keys.map((key, index) => [key, fields[index].value]));
    await play(bodyOf(), size).catch(() => stopper.signal.aborted || say(document.body.dataset.noAnswer));
    running.hidden = true;
  });
  byId("trial-stop").addEventListener("click", () => {
    stopper.abort();
    byId("try").focus();
  });
}
