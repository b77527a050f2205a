// A page in a hurry names htmx in <meta name="htmx"> and fetches it once it can spare the time.
const RETRY_MS = 2000;
let loading;

function fetchHtmx(loaded) {
  const script = Object.assign(document.createElement("script"), { src: document.querySelector("meta[name=htmx]").content });
  script.addEventListener("load", loaded);
  script.addEventListener("error", () => {
    script.remove();
    setTimeout(fetchHtmx, RETRY_MS, loaded);
  });
  document.head.append(script);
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
  form.requestSubmit(submitter);
});
