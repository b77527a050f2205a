// What a tap on the map does while a tool is in hand.
import { chosen, edit, select } from "./workbench.js";

const SNAP = 14; // pixels
const ON_A_POINT = ["split", "move_spot"];
const ON_A_STREET = ["join", "merge"];
const NAMED = ["draw_street", "draw_square"];
const DRAWING = [...NAMED, "outline_hub"];

export function makeTools(chart) {
  const orders = document.getElementById("orders");
  const name = orders.elements.name;
  const [root, undo] = [document.getElementById("workbench"), document.getElementById("undo")];
  let tool = null;
  let points = [];
  let junction = null;
  let reach = Infinity;

  function take(wanted = null) {
    tool = wanted;
    [points, reach, name.value] = [[], Infinity, ""];
    if (tool !== "unjoin") junction?.classList.remove("held");
    orders.hidden = !tool;
    name.hidden = name.disabled = !NAMED.includes(tool);
    document.getElementById("finish").hidden = !DRAWING.includes(tool);
    document.getElementById("remove-junction").hidden = tool !== "unjoin";
    for (const prompt of orders.querySelectorAll("[data-prompt]")) prompt.hidden = prompt.dataset.prompt !== tool;
    chart.svg.dataset.holding = tool ?? "";
    showPressed();
    drawSketch();
  }

  function showPressed() {
    for (const button of document.querySelectorAll("[data-tool]")) button.ariaPressed = button.dataset.tool === tool;
  }

  function drawSketch() {
    const closing = tool === "draw_street" ? "" : "z";
    document.getElementById("sketch").setAttribute("d", points.length ? `M${points.join("L")}${closing}` : "");
    document.getElementById("sketch-points").setAttribute("d", points.map((point) => `M${point}h0`).join(""));
    document.getElementById("finish").disabled = !points.length;
    undo.disabled = !points.length && !("canUndo" in root.dataset);
  }

  function holdJunction(element) {
    junction?.classList.remove("held");
    junction = element;
    junction.classList.add("held");
    orders.querySelector("[data-prompt=unjoin]").textContent = junction.dataset.names;
    take("unjoin");
  }

  async function use(fields) {
    const kind = tool;
    const street = chosen();
    take();
    // After a miss the tool is still wanted.
    if (!(await edit({ kind, street, ...fields })) && !tool && street === chosen()) take(kind);
  }

  function onTap(at, element) {
    const street = element.closest("[data-street]")?.dataset.street ?? element.closest("[data-near]")?.dataset.near;
    if (DRAWING.includes(tool)) {
      points.push(at);
      reach = Math.min(reach, SNAP * chart.pixel());
      drawSketch();
    } else if (ON_A_POINT.includes(tool)) {
      use({ points: [at] });
    } else if (ON_A_STREET.includes(tool)) {
      if (street) use({ others: [street], points: [at] });
    } else if (element.closest("[data-junction]")) {
      holdJunction(element.closest("[data-junction]"));
    } else {
      take();
      select(street ?? "");
    }
  }

  orders.addEventListener("submit", async (event) => {
    event.preventDefault();
    const kind = tool;
    if (kind === "unjoin") {
      take();
      return edit({ kind, ...JSON.parse(junction.dataset.junction) });
    }
    const fields = { kind, points, reach: Math.min(Math.max(reach, 3), 60), ...(name.disabled ? {} : { name: name.value }) };
    // One street is usually followed by the next, and so is the first hub.
    const isFirst = !document.querySelector("[data-street]");
    if (!(await edit(fields)) || tool !== kind) return undefined;
    take(kind === "draw_street" || isFirst ? "draw_street" : null);
    return chart.svg.focus({ preventScroll: true });
  });
  orders.addEventListener("reset", () => {
    take();
    chart.svg.focus({ preventScroll: true });
  });

  /** Takes back the last point of a drawing, if there is one. */
  function unpoint() {
    const taken = points.pop();
    drawSketch();
    return Boolean(taken);
  }

  function toggle(wanted) {
    take(wanted === tool ? null : wanted);
    chart.svg.focus({ preventScroll: true });
    // On a phone the street's buttons lie below the map.
    if (tool) orders.parentElement.scrollIntoView({ block: "nearest" });
    if (DRAWING.includes(tool) && chosen()) select("");
  }

  /** A street picked from a list serves as well as one tapped on the map. */
  function offer(street, at) {
    if (!ON_A_STREET.includes(tool) || !street) return false;
    use({ others: [street], points: [at] });
    return true;
  }

  function onShown() {
    const needsStreet = ON_A_POINT.includes(tool) || ON_A_STREET.includes(tool);
    if ((needsStreet && !chosen()) || (tool === "unjoin" && !junction.isConnected)) take();
    showPressed();
    drawSketch();
  }

  return { take, toggle, onTap, onShown, offer, unpoint };
}
