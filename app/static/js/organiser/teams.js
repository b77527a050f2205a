// Adds and removes teams. Taking another team's colour or symbol gives that team yours.
const FEWEST = 2;
const form = document.getElementById("step");
const rows = [...form.querySelectorAll(".team-row")];
const add = document.getElementById("add-team");
let trade;

const radios = (row, kind) => [...row.querySelectorAll(`[name^="${kind}-"]`)];
const checked = (row, kind) => radios(row, kind).find((radio) => radio.checked).value;
const isStored = (row) => row.querySelector('[name^="id-"]').value !== "";
const looks = new Map(rows.map((row) => [row, { colour: checked(row, "colour"), symbol: checked(row, "symbol") }]));

function give(row, kind, value) {
  const radioOf = (wanted) => radios(row, kind).find((radio) => radio.value === wanted);
  radioOf(value).checked = true;
  if (kind === "colour") {
    const name = row.querySelector(".team-title");
    if (name.value === radioOf(looks.get(row).colour).dataset.usualName) name.value = radioOf(value).dataset.usualName;
    row.dataset.colour = value;
  }
  looks.get(row)[kind] = value;
}

function showButtons() {
  const count = rows.filter((row) => !row.hidden).length;
  add.hidden = count === rows.length;
  for (const button of form.querySelectorAll(".remove-team")) button.disabled = count <= FEWEST;
  document.getElementById("removal-note").hidden = !rows.some((row) => row.hidden && isStored(row));
}

function include(row, isIncluded) {
  row.hidden = row.disabled = !isIncluded;
  showButtons();
  form.dispatchEvent(new Event("change"));
  (isIncluded ? row.querySelector(".team-title") : add).focus();
}

for (const row of rows) {
  row.querySelector(".remove-team").addEventListener("click", () => include(row, false));
  row.addEventListener("change", ({ target }) => {
    if (target.type !== "radio") return;
    const kind = target.name.split("-")[0];
    // Arrow keys pass over other teams' choices on their way, and each must get its own back.
    if (trade?.group !== target.name) trade = { group: target.name, offered: looks.get(row)[kind] };
    if (trade.holder) give(trade.holder, kind, looks.get(row)[kind]);
    trade.holder = rows.find((other) => other !== row && looks.get(other)[kind] === target.value);
    if (trade.holder) give(trade.holder, kind, trade.offered);
    give(row, kind, target.value);
  });
}
add.addEventListener("click", () => include(rows.find((row) => row.hidden), true));
showButtons();
