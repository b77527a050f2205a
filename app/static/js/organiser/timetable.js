// Shows a row for each round, with the time of its fight as the server works it out.
const PAUSE_MS = 200;
const form = document.getElementById("step");
const rows = [...form.querySelectorAll(".rounds tbody tr")];
const fault = document.getElementById("timetable-fault");
let asking;
let waiting;

function showRounds() {
  const rounds = Number(form.elements.rounds.value);
  const minutes = Number(form.elements.round_minutes.value);
  rows.forEach((row, index) => {
    const [, pause] = row.querySelectorAll("select");
    row.hidden = index >= rounds;
    pause.hidden = index >= rounds - 1;
    for (const option of [...pause.options].slice(1)) {
      option.textContent = `${Number((option.value * minutes).toFixed(1))} ${pause.dataset.unit}`;
    }
  });
}

async function showFights() {
  asking?.abort();
  asking = new AbortController();
  try {
    const request = { method: "POST", body: new URLSearchParams(new FormData(form)), signal: asking.signal };
    const { fights = [], detail = "" } = await (await fetch(`${location.pathname}/fights`, request)).json();
    rows.forEach((row, index) => { row.querySelector(".fight-time").textContent = fights[index] ?? "–"; });
    fault.textContent = detail;
    fault.hidden = !detail;
  } catch { /* overtaken or unanswered; saving checks it all again */ }
}

form.addEventListener("input", () => {
  showRounds();
  clearTimeout(waiting);
  waiting = setTimeout(showFights, PAUSE_MS);
});
showRounds();
