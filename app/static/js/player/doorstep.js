// Stands in the head of /p. It trades a number card's token for the page itself, in one round trip.
import { stepIn } from "../doorstep.js";

const token = location.hash.slice(1).trim();

async function enter() {
  const answer = await fetch(location.pathname, { method: "POST", body: new URLSearchParams({ token }) });
  const home = answer.headers.get("Content-Location");
  if (!home) throw new Error("not a player's page");
  await stepIn(answer, home);
}

// The usual way in takes any link, and says what is wrong with one.
enter().catch(() => location.replace(`/join#${token}`));
