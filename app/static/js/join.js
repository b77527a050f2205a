// Trades the token in the link for a cookie, and takes it out of the address bar and the history.
const form = document.getElementById("join");
const field = form.elements.token;

function tokenIn(text) {
  const token = text.trim().split("#").pop();
  try { return decodeURIComponent(token); } catch { return token; }
}

function joinByLink() {
  if (location.hash.length < 2) return;
  field.value = tokenIn(location.hash);
  history.replaceState(null, "", location.pathname);
  form.submit();
}

form.addEventListener("submit", () => { field.value = tokenIn(field.value); });
addEventListener("hashchange", joinByLink);
joinByLink();
