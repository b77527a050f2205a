// Shows the board that is picked.
const form = document.getElementById("step");
const picture = document.getElementById("board-picture");
const { board, board_file: file, time_zone: zone } = form.elements;
const pictures = new Map([[form.querySelector("[name=board][checked]")?.value, picture.innerHTML]]);

async function showChoice() {
  const choice = board.value;
  file.hidden = file.disabled = choice !== "file";
  picture.hidden = choice === "file";
  if (picture.hidden) return;
  if (!pictures.has(choice)) {
    picture.replaceChildren();
    const response = await fetch(`/organiser/new/board?board=${encodeURIComponent(choice)}`).catch(() => null);
    if (response?.ok) pictures.set(choice, await response.text());
  }
  if (board.value === choice) picture.innerHTML = pictures.get(choice) ?? "";
}

form.addEventListener("change", ({ target }) => target.name === "board" && showChoice());
showChoice();
if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
