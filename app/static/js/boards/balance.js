// Runs the balance test, shows its progress, and colours the map by its report.
import { say } from "../notice.js";
import { address, reasonOf, revision, teams } from "./workbench.js";

const [form, running, report, outdated] = ["trial", "running", "report", "outdated"].map((id) => document.getElementById(id));
const start = document.getElementById("simulate");
let stopper;
let testedRevision;

async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop();
    for (const lines of blocks.map((block) => block.split("\n"))) {
      const field = (name) => lines.filter((line) => line.startsWith(name)).map((line) => line.slice(name.length + 2));
      yield [field("event")[0], field("data").join("\n")];
    }
  }
}

function showProgress(played, games) {
  Object.assign(running.querySelector("progress"), { max: games, value: played });
  running.querySelector("output").value = `${played} / ${games}`;
}

async function simulate() {
  const fields = { ...Object.fromEntries(new FormData(form)), teams: teams() };
  const tested = revision();
  showProgress(0, fields.games);
  const response = await fetch(`${address}/balance?${new URLSearchParams(fields)}`, { method: "POST", signal: stopper.signal });
  if (!response.ok) return say(await reasonOf(response));
  for await (const [kind, data] of eventsOf(response)) {
    if (kind === "played") showProgress(data, fields.games);
    if (kind === "refused") return say(data);
    if (kind === "report") {
      [report.innerHTML, testedRevision] = [data, tested];
      paintHeat();
      document.getElementById("balance-verdict").scrollIntoView({ block: "nearest" });
    }
    if (kind === "trying") showProgress(...data.split(" "));
    if (kind === "advice") {
      document.getElementById("advice").innerHTML = data;
      return paintHeat();
    }
  }
  return say(document.body.dataset.noAnswer);
}

/** A report about an earlier board stays to be read, but no longer colours the map. */
export function paintHeat() {
  const choice = document.getElementById("measure");
  if (!choice) return;
  outdated.hidden = testedRevision === revision();
  for (const button of report.querySelectorAll("[data-edit]")) button.disabled = !outdated.hidden;
  const levels = new Map(Object.entries((outdated.hidden && JSON.parse(choice.dataset.levels)[choice.value]) || {}));
  for (const each of document.querySelectorAll(".bench [data-street], .bench [data-caption]")) {
    const level = levels.get(each.dataset.street ?? each.dataset.caption);
    if (level === undefined) delete each.dataset.heat;
    else each.dataset.heat = level;
  }
  for (const scale of report.querySelectorAll("[data-scale]")) scale.hidden = scale.dataset.scale !== choice.value;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!running.hidden) return;
  stopper = new AbortController();
  [running.hidden, start.ariaDisabled] = [false, true];
  await simulate().catch(() => stopper.signal.aborted || say(document.body.dataset.noAnswer));
  report.querySelector("[data-trying]")?.remove();
  [running.hidden, start.ariaDisabled] = [true, false];
});
document.getElementById("stop").addEventListener("click", () => {
  stopper.abort();
  start.focus();
});
report.addEventListener("change", paintHeat);
