// Trades the token in a link for a cookie, and takes it out of the address bar and the history.
// It stands in the head of /join itself: on a slow network nothing else is worth waiting for.
{
  // Leaving too soon would cancel the files that are being fetched for the next page.
  const headStart = new Promise((resolve) => {
    const script = document.querySelector("link[rel=modulepreload]");
    const isFetched = script?.relList.supports("modulepreload");
    document.addEventListener("load", ({ target }) => (!isFetched || target === script) && resolve(), { capture: true });
    setTimeout(resolve, isFetched ? 1200 : 600);
  });
  const join = () => {
    if (location.hash.length < 2) return;
    let token = location.hash.slice(1).trim();
    try { token = decodeURIComponent(token); } catch { /* the server says that it is wrong */ }
    // This page's own font would take the next page's share of the network.
    document.documentElement.style.setProperty("--display", "Georgia, serif");
    history.replaceState(null, "", location.pathname);
    const form = Object.assign(document.createElement("form"), { method: "post", action: "/join", hidden: true });
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "token", value: token }));
    document.head.append(form);
    headStart.then(() => form.submit());
  };
  addEventListener("hashchange", join);
  join();
}
