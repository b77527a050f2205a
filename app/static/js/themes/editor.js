// The theme editor. The server draws the form again after every change, so no rule or sentence is made here.
import { morph, noteSending } from "../morph.js";
import { say } from "../notice.js";
import { fit } from "../print.js";
import { randomKey } from "../storage.js";
import { address, byId, form, reasonOf } from "./elements.js";
import { paintValues, startStreetMap } from "./street-map.js";
import { goToField, markTab, startTabs } from "./tabs.js";
import { outdateVerdict, startTrial } from "./trial.js";
import { LOOK, Turns } from "./turns.js";

const PAUSE_MS = 200;
const SAVE = "save";
const dialog = /** @type {HTMLDialogElement} */ (byId("symbols"));
// A save that is sent twice makes one copy of a shipped theme.
const requestKey = randomKey();
let pause = 0;
let choosingFor = "";

const fileInputs = () => /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[type=file]"));

/** @param {string} button */
function bodyFor(button) {
  const body = new FormData(form);
  body.set("do", button);
  for (const { name, files } of fileInputs()) {
    const isTooLarge = (files?.[0]?.size ?? 0) > Number(form.dataset.mostBytes);
    if (isTooLarge || !files?.length) body.delete(name);
    if (isTooLarge) body.append("oversize", name.replace(/\.file$/, ""));
  }
  return body;
}

/** @param {string} button */
async function send(button) {
  const [body, accept] = [bodyFor(button), noteSending(form)];
  /** @type {Record<string, string>} */
  const headers = { "HX-Request": "true" };
  if (!form.getAttribute("action")?.includes("/games/")) headers["Idempotency-Key"] = requestKey;
  // What is typed during a save would be lost under the saved form.
  form.inert = button === SAVE;
  try {
    const response = await fetch(address(), { method: "POST", body, headers });
    const redirect = response.headers.get("HX-Redirect");
    const isForm = response.headers.has("Street-Capture") && !response.headers.has("HX-Retarget");
    if (!isForm) throw new RangeError(await reasonOf(response));
    return { html: await response.text(), isAccepted: response.ok, redirect, accept };
  } finally {
    form.inert = false;
  }
}

/**
 * @param {Awaited<ReturnType<typeof send>>} answer
 * @param {string} button
 */
function show({ html, isAccepted, redirect, accept }, button) {
  if (button === SAVE && isAccepted) delete form.dataset.unsaved;
  if (redirect) return location.replace(redirect + location.hash);
  accept();
  for (const input of fileInputs()) input.value = "";
  morph(byId("draft"), html);
  byId("theme-title").textContent = /** @type {HTMLInputElement} */ (byId("f-title")).value;
  markTab();
  paintValues();
  fit();
  const { focus } = byId("tabs").dataset;
  if (focus) goToField(focus);
  else if (button === SAVE) byId("save").focus({ preventScroll: true });
}

const turns = new Turns({
  send,
  show,
  fail: (error) => say(error instanceof RangeError ? error.message : document.body.dataset.noAnswer),
});

function noteChange() {
  form.dataset.unsaved = "";
  outdateVerdict();
}

/** @param {string} button */
async function press(button) {
  clearTimeout(pause);
  if (button !== SAVE && button !== LOOK) noteChange();
  form.setAttribute("aria-busy", "true");
  await turns.press(button);
  form.removeAttribute("aria-busy");
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  press(event.submitter?.getAttribute("value") ?? LOOK);
});

form.addEventListener("input", ({ target }) => {
  const control = /** @type {HTMLInputElement} */ (target);
  if (control.matches("[data-press]")) {
    const button = control.value;
    control.value = "";
    return button && press(button);
  }
  if (!byId("draft").contains(control)) return;
  turns.noteEdit();
  noteChange();
  clearTimeout(pause);
  form.setAttribute("aria-busy", "true");
  pause = setTimeout(press, PAUSE_MS, LOOK);
});

document.addEventListener(
  "click",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    const field = target.closest("[data-choose]")?.getAttribute("data-choose");
    if (field) {
      [choosingFor, dialog.returnValue] = [field, ""];
      dialog.showModal();
    }
    if (target.closest("[data-needs-saving]") && "unsaved" in form.dataset) {
      event.preventDefault();
      event.stopPropagation();
      say(form.dataset.saveFirst);
    }
  },
  { capture: true },
);
dialog.addEventListener("close", () => dialog.returnValue && press(`symbol:${choosingFor}:${dialog.returnValue}`));
addEventListener("beforeunload", (event) => "unsaved" in form.dataset && event.preventDefault());

startTabs(fit);
startStreetMap(press);
startTrial(() => bodyFor(LOOK));
