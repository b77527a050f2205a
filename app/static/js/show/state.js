// Reads what the server sent (see show_script.py) into plain values.
const read = (id) => JSON.parse(document.getElementById(id).dataset.json);
const tables = read("show-tables");

export const { words } = tables;
export const streetNames = new Map(tables.streets);
const streetIds = tables.streets.map(([id]) => id);

export const isBoardReplaced = () => read("show-script").board !== tables.board;

export function readState() {
  const script = read("show-script");
  const teams = script.teams.map(team);
  const honours = document.querySelector(".honours");
  const looks = teams.map(({ name, colour, symbol }) => [name, colour, symbol]);
  return {
    signature: JSON.stringify([script, looks]),
    teams,
    land: land(script.land, teams),
    before: script.before && land(script.before, teams),
    closed: script.closed.map((index) => streetIds[index]),
    fights: script.fights.map((each) => fight(each, teams)),
    published: script.published,
    cutOffScores: script.cut_off_scores,
    roundSeconds: script.round_seconds,
    beganAt: script.began_at,
    fightAt: script.fight_at,
    phase: document.getElementById("staff").dataset.phase,
    heralds: [...document.querySelectorAll("[data-herald]")].map((strip) => ({
      event: strip.dataset.herald,
      name: strip.querySelector("b")?.textContent,
      effect: strip.querySelector("span").textContent,
      story: strip.dataset.story,
      picture: strip.dataset.picture,
      emblem: strip.dataset.emblem,
    })),
    // The best place that is known at the end: 0 before the first is revealed.
    honoured: honours ? Number(honours.dataset.place) : undefined,
    isScoreless: honours?.dataset.finish === "scoreless",
  };
}

function team([id, score, gained]) {
  const row = document.getElementById(`score-${id}`);
  const symbol = row.querySelector("use").getAttribute("href").replace("#symbol-", "");
  return { id, score, gained, symbol, colour: row.dataset.colour, name: row.querySelector(".name").textContent };
}

/** A list of `{ street, owner, isCutOff }`, for every street. */
function land(letters, teams) {
  return streetIds.map((street, index) => ({
    street,
    owner: teams[letters.toLowerCase().charCodeAt(index) - "a".charCodeAt(0)]?.id,
    isCutOff: /[A-Z]/.test(letters[index]),
  }));
}

function fight([street, outcome, squads], teams) {
  return {
    street: streetIds[street],
    outcome,
    squads: squads.map(([index, total, cards]) => ({
      team: teams[index].id,
      total,
      cards: cards.map(([rank, strength]) => ({ rank: tables.ranks[rank], strength })),
    })),
  };
}
