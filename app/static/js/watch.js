// Keeps each [data-watch] as its address renders it. It asks quietly: a missed answer is no news.
const EVERY_MS = 3000;

async function watch(box) {
  if (!document.hidden) {
    try {
      const response = await fetch(box.dataset.watch);
      const fresh = document.createElement("div");
      fresh.innerHTML = response.ok ? await response.text() : box.innerHTML;
      // Left alone unless it reads differently, so that the focus stays and no alert is announced twice.
      if (words(fresh) !== words(box)) box.replaceChildren(...fresh.childNodes);
      box.hidden = !box.children.length;
    } catch {
      // The next look will do.
    }
  }
  setTimeout(watch, EVERY_MS, box);
}

const words = (element) => element.textContent.replace(/\s+/g, "");

for (const box of document.querySelectorAll("[data-watch]")) watch(box);
