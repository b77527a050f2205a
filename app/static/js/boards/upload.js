// Sends a file to be examined, asks what the server needs to know, and sends it again with the answers.
import { randomKey } from "../storage.js";
import { startHubPicker } from "./hub-picker.js";

const upload = document.getElementById("upload");
const questions = document.getElementById("questions");
const shelf = document.getElementById("shelf");
let isBusy = false;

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
    if (request.status === 201) return location.assign(request.getResponseHeader("Location"));
    setBusy(place, false);
    return request.status === 200 ? ask(request.responseText, file) : refuse(place, reasonIn(request.responseText));
  };
  request.send(file);
}

function reasonIn(text) {
  try { return JSON.parse(text).detail; } catch { return document.body.dataset.noAnswer; }
}

function ask(html, file) {
  questions.innerHTML = html;
  [questions.hidden, shelf.hidden] = [false, true];
  const form = questions.querySelector("form");
  const key = randomKey();
  const hubAnswers = form.id === "hub-picker" ? startHubPicker(form) : () => ({});
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, file, new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...hubAnswers() }), key);
  });
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    if (isBusy) return;
    showShelf();
    document.getElementById("file").focus();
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
  if (file.size > upload.dataset.limit * 1e6) refuse(upload, upload.dataset.tooLarge);
  else send(upload, file, "", randomKey());
}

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
