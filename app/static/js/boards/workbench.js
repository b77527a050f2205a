// Talks to the server, one request after another, and shows the board as it answers.
import { say } from "../notice.js";

const root = document.getElementById("workbench");
const settings = document.getElementById("game-settings");
const waiting = new Set();
let queue = Promise.resolve();
let requests = 0;

export const address = root.dataset.address;
export const chosen = () => root.dataset.chosen;
export const revision = () => Number(root.dataset.revision);
export const teams = () => settings.elements.teams.value;

export async function reasonOf(response) {
  try { return (await response.json()).detail; } catch { return document.body.dataset.noAnswer; }
}

async function ask(path, body, street) {
  const minutes = settings.checkValidity() ? Object.fromEntries(new FormData(settings)) : {};
  const query = new URLSearchParams({ street, teams: teams(), ...minutes });
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...body, revision: revision() }),
  };
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 30_000);
  const response = await fetch(`${address}/${path}?${query}`, { ...post, signal: patience.signal }).catch(() => null);
  if (response?.ok) {
    await show(await response.text());
    return true;
  }
  if (response?.status === 409) await ask("workbench", null, street);
  say(await reasonOf(response));
  return false;
}

async function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
  const part = (name) => fresh.querySelector(`[data-part=${name}]`);
  const { revision: number, chosen: street, name, box } = fresh.dataset;
  const [isOther, isChanged] = [street !== chosen(), number !== root.dataset.revision];
  const typing = !isOther && document.activeElement.matches("#chosen form input") && document.activeElement;
  const typed = typing && typing.value !== typing.dataset.sent && typing.value !== typing.defaultValue && typing.value;
  document.getElementById("layers").replaceChildren(...part("layers").children);
  // Morphing keeps the focus, and a click that has begun.
  for (const id of ["chosen", "findings", "verdict", "lists"]) {
    const target = document.getElementById(id);
    await htmx.swap({ text: part(id).innerHTML, target, swap: "innerMorph settle:0ms", sourceElement: target });
  }
  for (const input of document.querySelectorAll("#chosen input")) {
    if (input.type === "checkbox") input.checked = input.defaultChecked;
    else input.value = (input === typing && typed) || input.defaultValue;
    delete input.dataset.sent;
  }
  Object.assign(root.dataset, { revision: number, chosen: street });
  document.getElementById("board-title").textContent = name;
  root.toggleAttribute("data-can-undo", "canUndo" in fresh.dataset);
  document.getElementById("redo").disabled = !("canRedo" in fresh.dataset);
  document.getElementById("uses").inert = document.getElementById("balance").hidden = !("playable" in fresh.dataset);
  root.dispatchEvent(new CustomEvent("shown", { detail: { isOther, isChanged, box: box.split(" ").map(Number) } }));
}

function inTurn(request) {
  requests += 1;
  root.setAttribute("aria-busy", "true");
  const done = queue.then(request).finally(() => {
    requests -= 1;
    if (!requests) root.removeAttribute("aria-busy");
  });
  queue = done.catch(() => {});
  return done;
}

export const settled = () => queue;
export const select = (street) => inTurn(() => ask("workbench", null, street ?? chosen()));

/** `direction` is "undo" or "redo". */
export function step(direction) {
  return inTurn(() => !document.getElementById(direction).disabled && ask(direction, {}, chosen()));
}

/** Whether the edit was made. One that is already on its way is not sent again. */
export async function edit(fields) {
  const key = JSON.stringify(fields);
  const isSwitch = "on" in fields;
  if (waiting.has(key) && !isSwitch) return false;
  waiting.add(key);
  return inTurn(() => ask("edits", { edit: fields, more: fields.more }, chosen())).finally(() => waiting.delete(key));
}
