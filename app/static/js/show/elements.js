// Builds the show's small pieces. Names go in as text, never as markup.
const SVG = "http://www.w3.org/2000/svg";

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) node.setAttribute(name, value);
  node.append(...children.filter((child) => child !== undefined && child !== false));
  return node;
}

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);

export function badge(team) {
  return svg("svg", { class: "badge", "data-colour": team.colour, "aria-hidden": true }, svg("use", { href: `#symbol-${team.symbol}` }));
}

export const teamOf = (state, id) => state.teams.find((team) => team.id === id);
export const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
