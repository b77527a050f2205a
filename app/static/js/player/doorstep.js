// Stands in the head of /p. It trades a number card's token for the page itself, in one round trip.
{
  const token = location.hash.slice(1).trim();
  const enter = async () => {
    const response = await fetch(location.pathname, { method: "POST", body: new URLSearchParams({ token }) });
    const home = response.headers.get("Content-Location");
    if (!home) throw new Error("not a player's page");
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    history.replaceState(null, "", home);
    document.body.replaceWith(page.body);
    dispatchEvent(new Event("entered"));
  };
  // The usual way in takes any link, and says what is wrong with one.
  enter().catch(() => location.replace(`/join#${token}`));
}
