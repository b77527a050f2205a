// Sends the token in a link on its way, and takes it out of the address bar and the history.
// It stands in the first packet of /join, and is as short as it is for that. captain/doorstep.js awaits the answer.
window.sendToken = (token) => fetch("/join", {
  method: "POST",
  headers: { Doorstep: document.querySelector("meta[name=doorstep]").content, "HX-Request": "true", Accept: "text/html" },
  body: new URLSearchParams({ token }),
});
if (location.hash.length > 1) {
  let token = location.hash.slice(1);
  try { token = decodeURIComponent(token); } catch {}
  window.byLink = [token.trim(), sendToken(token.trim()).catch(() => null)];
  history.replaceState(null, "", "/join");
}
