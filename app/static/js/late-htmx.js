// A page in a hurry names htmx in <meta name="htmx"> and fetches it once it can spare the time.
const RETRY_MS = 2000;
const GIVE_UP_MS = 15000;
let loading;

async function fetchHtmx(loaded) {
  const src = document.querySelector("meta[name=htmx]").content;
  const tryAgain = () => setTimeout(fetchHtmx, RETRY_MS, loaded);
  try {
    // Into the cache first: unlike a script element, a fetch can be given up on a dead connection.
    await (await fetch(src, { signal: AbortSignal.timeout?.(GIVE_UP_MS) })).blob();
    document.head.append(Object.assign(document.createElement("script"), { src, onload: loaded, onerror: tryAgain }));
  } catch {
    tryAgain();
  }
}

export async function htmxLoaded() {
  if (!window.htmx) await (loading ??= new Promise(fetchHtmx));
}

// A form that is sent in that gap waits, or the browser would load the page again and lose it.
addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (window.htmx || !document.querySelector("meta[name=htmx]")) return;
  event.preventDefault();
  await htmxLoaded();
  htmx.process(form);
  // iOS 15 has no requestSubmit.
  if (submitter) submitter.click();
  else form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
});
