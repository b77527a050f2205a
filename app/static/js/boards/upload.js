// Sends a file to be examined, asks what the server needs to know, and sends it again with the answers.
import { keep, randomKey } from "../storage.js";
import { startLinkForm } from "./from-link.js";
import { startHubPicker } from "./hub-picker.js";

const upload = document.getElementById("upload");
const questions = document.getElementById("questions");
const shelf = document.getElementById("shelf");
const linkForm = document.getElementById("from-link");
let isBusy = false;
let teams = null;

function refuse(place, message) {
  const line = place.querySelector("[data-refusal]");
  line.textContent = message;
  line.hidden = !message;
  if (message) line.scrollIntoView({ block: "nearest" });
}

function setBusy(place, on) {
  isBusy = on;
  place.querySelector("[data-busy]").hidden = !on;
  if (on) place.querySelector("[data-busy]").scrollIntoView({ block: "nearest" });
}

// Not fetch, which tells nothing of an upload's progress.
function send(place, file, answers, key) {
  if (isBusy) return;
  refuse(place, "");
  setBusy(place, true);
  const bar = place.querySelector("progress");
  const request = new XMLHttpRequest();
  request.open("POST", `${upload.dataset.address}?${answers}`);
  request.setRequestHeader("Idempotency-Key", key);
  request.upload.onprogress = ({ loaded, total }) => {
    if (loaded < total) bar.value = loaded / total;
    else bar.removeAttribute("value");
  };
  request.onloadend = () => {
    if (request.status === 201) {
      const editor = request.getResponseHeader("Location");
      if (teams) keep(`checks ${editor}`, { teams });
      return location.assign(editor);
    }
    setBusy(place, false);
    return request.status === 200 ? ask(request.responseText, file, answers) : refuse(place, reasonIn(request.responseText));
  };
  request.send(file);
}

function reasonIn(text) {
  try { return JSON.parse(text).detail; } catch { return document.body.dataset.noAnswer; }
}

function ask(html, file, earlier) {
  // The question about a small board comes after the hub's, which stays to go back to.
  const before = questions.querySelector("form");
  if (before) before.hidden = true;
  questions.insertAdjacentHTML("beforeend", html);
  [questions.hidden, shelf.hidden] = [false, true];
  const form = questions.lastElementChild;
  const key = randomKey();
  const hubAnswers = form.id === "hub-picker" ? startHubPicker(form) : () => ({});
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { offer, ...fields } = Object.fromEntries(new FormData(form));
    teams = fields.teams ?? teams;
    const answers = offer ? { ...Object.fromEntries(new URLSearchParams(`${earlier}&${offer}`)), teams: "" } : { ...fields, ...hubAnswers() };
    send(form, file, new URLSearchParams(answers), key);
  });
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    if (isBusy) return;
    form.remove();
    if (before) before.hidden = false;
    else showShelf();
    (before ?? linkForm).querySelector("h2").focus();
  });
  form.querySelector("h2").focus();
  scrollTo(0, 0);
}

function showShelf() {
  questions.replaceChildren();
  [questions.hidden, shelf.hidden] = [true, false];
}

function examine(file) {
  if (!file || isBusy) return;
  showShelf();
  refuse(linkForm, "");
  teams = null;
  if (file.size > upload.dataset.limit * 1e6) refuse(upload, upload.dataset.tooLarge);
  else send(upload, file, "", randomKey());
}

startLinkForm(linkForm, {
  begin() {
    if (isBusy) return false;
    refuse(linkForm, "");
    setBusy(linkForm, true);
    return true;
  },
  fail(answer) {
    setBusy(linkForm, false);
    refuse(linkForm, reasonIn(answer));
  },
  done(data, answers) {
    isBusy = false;
    send(linkForm, data, answers, randomKey());
  },
});
for (const input of document.querySelectorAll("input[type=file]")) {
  input.addEventListener("change", () => {
    examine(input.files[0]);
    // Or the same file, once mended, could not be chosen again.
    input.value = "";
  });
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  examine(event.dataTransfer.files[0]);
});
// Back from the editor, the browser may show this page as it was left: busy, and without the new board.
addEventListener("pageshow", (event) => event.persisted && location.reload());
