// A whole link that is pasted into the field counts as its token.
const form = document.getElementById("join");
const field = form.elements.token;

form.addEventListener("submit", () => {
  const token = field.value.trim().split("#").pop();
  try { field.value = decodeURIComponent(token); } catch { field.value = token; }
});
