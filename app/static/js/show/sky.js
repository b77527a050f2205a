// What flies across the whole screen: each street's points on their way to the scoreboard, and the winner's confetti.
import { badge, html } from "./elements.js";
import { spotOnStage, streetsClockwise } from "./field.js";

const CONFETTI = 110;
const CONFETTI_SECONDS = 16;
const sky = document.querySelector(".sky");

export function showSky(state, beat, age, isStill) {
  sky.replaceChildren();
  if (isStill) return;
  if (beat.kind === "points") sendCoins(state, (beat.until - beat.from) * 1000);
  if (beat.kind === "victory" && age < CONFETTI_SECONDS) throwConfetti(state);
  for (const animation of sky.getAnimations({ subtree: true })) animation.currentTime = age * 1000;
}

function sendCoins(state, length) {
  const stage = document.querySelector(".stage").getBoundingClientRect();
  const turnOf = ({ street }) => streetsClockwise.indexOf(street);
  for (const team of state.teams.filter(({ gained }) => gained)) {
    const goal = document.getElementById(`score-${team.id}`).querySelector(".score").getBoundingClientRect();
    const earning = state.land.filter(({ owner, isCutOff }) => owner === team.id && (state.cutOffScores || !isCutOff));
    earning.sort((one, other) => turnOf(one) - turnOf(other)).forEach(({ street }, index) => {
      const { x, y } = spotOnStage(street);
      const start = `translate(${stage.x + x * stage.width}px, ${stage.y + y * stage.height}px)`;
      const end = `translate(${goal.x + goal.width / 2}px, ${goal.y + goal.height / 2}px)`;
      const frames = [
        { transform: `${start} scale(0)`, easing: "ease-out" },
        { transform: `${start} scale(1.3)`, offset: 0.3, easing: "ease-in" },
        { transform: `${end} scale(0.8)`, offset: 0.92 },
        { transform: `${end} scale(0)` },
      ];
      // Each lands as the score counts it.
      const delay = length * (0.03 + (0.45 * (index + 1)) / earning.length);
      sky.appendChild(html("i", { class: "coin" }, badge(team))).animate(frames, { duration: length * 0.29, delay, fill: "both" });
    });
  }
}

function throwConfetti(state) {
  const best = Math.max(...state.teams.map(({ score }) => score));
  const colours = [undefined, ...state.teams.filter(({ score }) => score === best).map(({ colour }) => colour)];
  const between = (low, high) => low + Math.random() * (high - low);
  for (let index = 0; index < CONFETTI; index++) {
    const x = between(0, 100);
    const axis = `${between(-1, 1)}, 1, ${between(-1, 1)}`;
    const frames = [
      { transform: `translate(${x}vw, -5vh) rotate3d(${axis}, 0turn)` },
      { transform: `translate(${x + between(-12, 12)}vw, 105vh) rotate3d(${axis}, ${between(2, 6)}turn)` },
    ];
    const timing = { duration: between(2800, 4200), delay: between(300, 3300), iterations: 3, fill: "both" };
    sky.appendChild(html("i", { class: "confetti", "data-colour": colours[index % colours.length] })).animate(frames, timing);
  }
}
