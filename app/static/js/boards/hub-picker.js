// The hub is a square from the list, a typed name, or a place tapped on the map.
import { makeChart } from "./chart.js";

const TAP_REACH = 22; // pixels
const LINK_REACH = 100; // metres
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** Gives a function that tells the position chosen, as fields to send. */
export function startHubPicker(form) {
  const { hub: name, radius } = form.elements;
  const [flag, reach] = [form.querySelector("#flag"), form.querySelector("#reach")];
  const origin = { lat: Number(form.dataset.lat), lon: Number(form.dataset.lon) };
  const south = Number(form.dataset.degree);
  const east = south * Math.cos((origin.lat * Math.PI) / 180);
  const squares = [...form.querySelectorAll("[name=square]")].map((radio) => {
    const [lat, lon] = [Number(radio.dataset.lat), Number(radio.dataset.lon)];
    return { radio, lat, lon, name: radio.dataset.name, at: [(lon - origin.lon) * east, (origin.lat - lat) * south] };
  });
  const chart = makeChart(form.querySelector(".chart"), { onTap });
  let chosen = null;

  function choose(place) {
    chosen = place;
    for (const square of squares) square.radio.checked = square === place;
    draw();
  }

  function draw() {
    for (const mark of [flag, reach]) {
      mark.setAttribute("visibility", chosen ? "visible" : "hidden");
      if (chosen) mark.setAttribute("transform", `translate(${chosen.at.join(" ")})`);
    }
    flag.querySelector("text").textContent = name.value;
    reach.firstElementChild.setAttribute("r", Math.max(0, Number(radius.value)));
  }

  function showOnly(text) {
    for (const square of squares) square.radio.parentElement.hidden = !plain(square.name).includes(plain(text));
  }

  function onTap(at) {
    const away = (square) => Math.hypot(square.at[0] - at[0], square.at[1] - at[1]) / chart.pixel();
    const point = Object.assign(chart.svg.createSVGPoint(), { x: at[0], y: at[1] });
    const under = squares.filter(({ radio }) => form.querySelector(`[data-ground="${radio.value}"]`).isPointInFill(point));
    const near = under.length ? under : squares.filter((each) => away(each) <= TAP_REACH);
    const [square] = near.sort((one, other) => away(one) - away(other));
    if (square) name.value = square.name;
    else if (chosen?.radio || !name.value) name.value = form.dataset.plainName;
    choose(square ?? { at, lat: origin.lat - at[1] / south, lon: origin.lon + at[0] / east });
    showOnly("");
    const list = square?.radio.closest("div");
    list?.scrollTo(0, square.radio.parentElement.offsetTop - list.clientHeight / 2);
  }

  for (const square of squares) {
    square.radio.addEventListener("change", () => {
      name.value = square.name;
      choose(square);
      const side = Math.max(Number(radius.value), 200) * 1.5;
      chart.frame([{ x: square.at[0] - side, y: square.at[1] - side, width: 2 * side, height: 2 * side }]);
    });
  }
  name.addEventListener("input", () => {
    // A tapped place is being named; anything else is a search.
    if (chosen && !chosen.radio) return draw();
    showOnly(name.value);
    const same = squares.filter((square) => plain(square.name) === plain(name.value));
    return choose(same.length === 1 ? same[0] : null);
  });
  radius.addEventListener("input", draw);
  // The place of a link is at the origin, and is most likely the square that is meant.
  if ("centred" in form.dataset) {
    chart.frame([{ x: -500, y: -500, width: 1000, height: 1000 }]);
    if (squares.length && Math.hypot(...squares[0].at) <= LINK_REACH) onTap(squares[0].at);
  }

  return () => (chosen ? { lat: chosen.lat, lon: chosen.lon, is_hub_invented: !chosen.radio } : {});
}
