// The map in a reveal: the camera, the flags, and the flash of each street that changes.
import { paintMap, streetsOf } from "../map.js";
import { clamp, svg, teamOf } from "./elements.js";

const ZOOM = 1.4;
// How far past the map's edge the camera may look, as a fraction of the stage.
const OVERHANG = 0.1;
const map = document.querySelector("svg.map");
const stage = document.querySelector(".stage");
const camera = document.querySelector(".camera");
const effects = document.querySelector(".effects");
const [left, top, width, height] = map.getAttribute("viewBox").split(" ").map(Number);
const flashes = effects.appendChild(svg("g", {}));
const flags = effects.appendChild(svg("g", {}));
effects.setAttribute("viewBox", map.getAttribute("viewBox"));

const places = new Map(streetsOf(map).map(({ id, band }) => {
  const [x, y] = band.dataset.spot.split(" ").map(Number);
  return [id, { x, y, outline: band.querySelector(".map-band path").getAttribute("d") }];
}));

const bearing = (id) => Math.atan2(left + width / 2 - places.get(id).x, places.get(id).y - top - height / 2);
/** Told in this order, the streets take the camera once round the town, and not to and fro. */
export const streetsClockwise = [...places.keys()].sort((one, other) => bearing(one) - bearing(other));

/** Where a street's fight spot is with the camera at rest, as fractions of the stage. */
export function spotOnStage(street) {
  const { x, y } = places.get(street);
  const scale = Math.min(stage.clientWidth / width, stage.clientHeight / height);
  return {
    x: 0.5 + ((x - left - width / 2) * scale) / stage.clientWidth,
    y: 0.5 + ((y - top - height / 2) * scale) / stage.clientHeight,
  };
}

export function showMap(state, beat, age) {
  const land = beat.land ?? state.land;
  const isChanged = (each, index) => each.owner !== state.before[index].owner;
  paintMap(map, {
    owners: Object.fromEntries(land.filter(({ owner }) => owner).map(({ street, owner }) => [street, owner])),
    cut_off: land.filter(({ isCutOff }) => isCutOff).map(({ street }) => street),
    closed: state.closed,
    teams: Object.fromEntries(state.teams.map((team) => [team.id, team])),
    fresh: beat.kind === "summary" ? land.filter(isChanged).map(({ street }) => street) : [],
  });
  const ownerOf = (street) => teamOf(state, land.find((each) => each.street === street).owner);
  aim(beat.street);
  plantFlags(beat.flags ?? [], ownerOf);
  const lit = beat.street === undefined ? (beat.streets ?? []) : [beat.street];
  flashes.replaceChildren(...lit.map((street) => flash(street, beat.kind, ownerOf(street))));
  for (const animation of flashes.getAnimations({ subtree: true })) animation.currentTime = Math.max(0, age) * 1000;
}

function aim(street) {
  if (street === undefined) return camera.style.removeProperty("transform");
  const { x, y } = spotOnStage(street);
  const shift = (fraction) => `${clamp(0.5 - ZOOM * fraction, 1 - ZOOM - OVERHANG, OVERHANG) * 100}%`;
  camera.style.transform = `translate(${shift(x)}, ${shift(y)}) scale(${ZOOM})`;
}

function plantFlags(streets, ownerOf) {
  const wanted = new Map(streets.map((street) => [`${street} ${ownerOf(street)?.id}`, street]));
  for (const planted of [...flags.children]) if (!wanted.delete(planted.dataset.flag)) planted.remove();
  for (const [key, street] of wanted) {
    const [{ x, y }, team] = [places.get(street), ownerOf(street)];
    if (!team) continue;
    const cloth = svg("g", { class: "flag" },
      svg("path", { class: "flag-cloth", d: "M0-78h58l-10 20 10 20H0z" }),
      svg("use", { href: `#symbol-${team.symbol}`, x: 10, y: -72, width: 28, height: 28 }),
      svg("path", { class: "flag-pole", d: "M-2.5 0v-82a2.5 2.5 0 0 1 5 0V0z" }));
    flags.append(svg("g", { "data-flag": key, "data-colour": team.colour, transform: `translate(${x} ${y})` }, cloth));
  }
}

function flash(street, kind, team) {
  const { x, y, outline } = places.get(street);
  const rings = ["first", "second"].map((which) => svg("circle", { class: `shock ${which}`, r: 170 }));
  return svg("g", { class: "flash", "data-kind": kind, "data-colour": team?.colour },
    svg("path", { d: outline }), svg("g", { transform: `translate(${x} ${y})` }, ...rings));
}
