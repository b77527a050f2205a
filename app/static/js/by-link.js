// Trades the token in a link, or a typed code, for a cookie, and takes it out of the address bar and the history.
// It stands at the very top of /join, so that the token travels while the rest of that page is still arriving.
import { knock, showAnswer, stepIn } from "./doorstep.js";

const PATIENCE_MS = 15000;
const root = document.documentElement;
const headers = { Doorstep: document.querySelector("meta[name=doorstep]").content, "HX-Request": "true", Accept: "text/html" };
let pending = null;

// The browser then says itself what is wrong with the network, and can try again.
function postPlainly(token) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: "/join", hidden: true });
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "token", value: token }));
  document.head.append(form);
  form.submit();
}

async function follow(answer) {
  const [home, elsewhere] = ["Content-Location", "HX-Redirect"].map((name) => answer.headers.get(name));
  if (!answer.headers.has("Street-Capture")) throw new Error("not the server's answer");
  if (elsewhere) return location.replace(elsewhere);
  if (home) return stepIn(answer, home);
  await showAnswer(answer);
  root.style.removeProperty("--display");
  document.querySelector("[autofocus]")?.focus();
}

async function join(text) {
  let token = text.split("#").pop().trim();
  try { token = decodeURIComponent(token); } catch { /* the server says that it is wrong */ }
  if (token === pending) return;
  pending = token;
  const giveUp = setTimeout(() => token === pending && postPlainly(token), PATIENCE_MS);
  try {
    const answer = await knock(token, headers);
    if (token === pending) await follow(answer);
  } catch {
    if (token === pending) postPlainly(token);
  }
  clearTimeout(giveUp);
  if (token === pending) pending = null;
}

function joinByLink() {
  if (location.hash.length < 2) return;
  const { hash } = location;
  // This page's own font would take the next page's share of the network.
  root.style.setProperty("--display", "Georgia, serif");
  history.replaceState(null, "", location.pathname);
  join(hash);
}

addEventListener("submit", (event) => {
  if (event.target.id !== "join") return;
  event.preventDefault();
  join(event.target.elements.token.value);
});
addEventListener("entered", () => {
  root.style.removeProperty("--display");
  removeEventListener("hashchange", joinByLink);
});
addEventListener("hashchange", joinByLink);
joinByLink();
