// In a reveal the scoreboard starts as it was before the round, counts up, and then sorts itself.
import { clamp, setText } from "./elements.js";

// As fractions of the beat in which the points come.
const COUNTING = [0.3, 0.75];
const SORTING = [0.78, 0.96];

export function showScores(state, beat, age) {
  const teams = state.teams.filter(({ score }) => score !== null);
  const isCounting = beat.kind === "points";
  const through = ([start, end]) => {
    if (!beat.isRevealing) return 1;
    return isCounting ? clamp((age / (beat.until - beat.from) - start) / (end - start)) : 0;
  };
  const [counted, sorted] = [through(COUNTING), through(SORTING)];
  const unsorted = (1 + Math.cos(Math.PI * sorted)) / 2;
  const earlier = [...teams].sort((one, other) => other.score - other.gained - (one.score - one.gained));
  const rows = [...document.getElementById("scoreboard").children];
  for (const team of teams) {
    const row = document.getElementById(`score-${team.id}`);
    setText(row.querySelector(".score"), String(team.score - team.gained + Math.floor(team.gained * counted)));
    const rowsAway = (earlier.indexOf(team) - rows.indexOf(row)) * unsorted;
    row.style.translate = rowsAway ? `0 calc(${rowsAway.toFixed(3)} * (100% + var(--row-gap)))` : "";
  }
}
