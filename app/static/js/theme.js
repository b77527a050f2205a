// A plain script in the head, so that the page never flashes in the wrong theme.
{
  let chosen = null;
  try { chosen = localStorage.getItem("theme"); } catch { /* storage is blocked */ }
  // Light unless asked: a phone set to dark is unreadable in the sun.
  document.documentElement.dataset.theme = chosen ?? "light";
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    document.documentElement.dataset.theme = theme;
    try { localStorage.setItem("theme", theme); } catch { /* it lasts for this page only */ }
  });
}
