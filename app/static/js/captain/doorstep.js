// Stands in /join. It trades a link's token or a typed code for a captain's page, and sends everybody else on.
import { showAnswer, stepIn } from "../doorstep.js";

/** @typedef {Promise<Response | null>} Answer */

const PATIENCE_MS = 15000;
const { style } = document.documentElement;
/** @type {{ sendToken: (token: string) => Answer, byLink?: [string, Answer] }} What by-link.js has left. */
const early = /** @type {any} */ (window);
/** @type {string | null} */
let pending = null;

/**
 * The browser then says itself what is wrong with the network, and can try again.
 * @param {string} value
 */
function postPlainly(value) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: "/join", hidden: true });
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "token", value }));
  document.head.append(form);
  form.submit();
}

/** @param {Response | null} answer */
async function follow(answer) {
  if (!answer?.headers.has("Street-Capture")) throw new Error("not the server's answer");
  const [home, elsewhere] = ["Content-Location", "HX-Redirect"].map((name) => answer.headers.get(name));
  if (elsewhere) return location.replace(elsewhere);
  if (home) return stepIn(answer, home);
  await showAnswer(answer);
  style.removeProperty("--display");
  /** @type {HTMLElement | null} */ (document.querySelector("[autofocus]"))?.focus();
}

/** @param {string} token @param {Answer} [coming] */
async function join(token, coming) {
  if (token === pending) return;
  pending = token;
  const giveUp = setTimeout(() => token === pending && postPlainly(token), PATIENCE_MS);
  try {
    const answer = await (coming ?? early.sendToken(token));
    if (token === pending) await follow(answer);
  } catch {
    if (token === pending) postPlainly(token);
  }
  clearTimeout(giveUp);
  if (token === pending) pending = null;
}

/** @param {string} text A code, or a whole link. */
function tokenIn(text) {
  const token = text.slice(text.lastIndexOf("#") + 1);
  try {
    return decodeURIComponent(token).trim();
  } catch {
    return token;
  }
}

function joinByNewLink() {
  const token = tokenIn(location.hash);
  history.replaceState(null, "", "/join");
  if (token) join(token);
}

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.id !== "join") return;
  event.preventDefault();
  join(tokenIn(String(new FormData(form).get("token"))));
});
addEventListener("hashchange", joinByNewLink);
addEventListener("entered", () => {
  style.removeProperty("--display");
  removeEventListener("hashchange", joinByNewLink);
});

if (early.byLink) {
  // This page's own font would take the next page's share of the network.
  style.setProperty("--display", "Georgia, serif");
  join(...early.byLink);
  delete early.byLink;
}

// Every browser that lacks something else of js/older lacks one of these too.
if (!CSS.supports("selector(:has(*))") || !("timeout" in AbortSignal)) {
  const src = document.querySelector("meta[name=stand-ins]")?.getAttribute("content");
  document.head.append(Object.assign(document.createElement("script"), { src }));
}

// The first use of each of these loads its data, and there is time for that while the page is on its way.
new Intl.DateTimeFormat("en-GB", { hour: "2-digit", timeZone: "Europe/Prague" }).format();
new Intl.Collator("cs", { numeric: true }).compare("č", "d");
