// What is on stage when. A beat has a kind, lasts `from` … `until` in the server's time, and in a reveal carries
// the `land` to paint. Nothing here touches the page.

// Seconds, where there is no hurry. Streets share what the other beats leave of the longest reveal.
const LONGEST_REVEAL = 18;
const SECONDS = { title: 1.6, quiet: 2.2, cut_off: 2.4, connected: 1.6, points: 4.2, herald: 9, clash: 4, victory: 45 };
const STREET_SECONDS = { neutral: 1.2, contested: 2 };
const LAST_MINUTE = 60;
// As a story is read aloud.
const LETTERS_A_SECOND = 12;
const CLOCK_ERROR = 2;
// Rounds shorter than this, as in a rehearsal, get the whole show in proportion.
const UNHURRIED_ROUND = 45;

const heraldSeconds = ({ story = "" }) => SECONDS.herald + story.length / LETTERS_A_SECOND;

/** The beats, most important first. `order` lists the streets as they are to be told. */
export function planBeats(state, { order, isStill, wonAt }) {
  const pace = Math.min(1, state.roundSeconds / UNHURRIED_ROUND);
  const beats = [];
  let moment = state.beganAt;
  const add = (beat, seconds) => beats.push({ ...beat, from: moment, until: (moment += seconds * pace) });

  if (state.before) {
    const reveal = revealOf(state, order);
    const total = reveal.reduce((sum, [, seconds]) => sum + seconds, 0);
    if (!isStill) for (const [beat, seconds] of reveal) add({ ...beat, isRevealing: true }, seconds);
    // With reduced motion the result is there at once, with a summary for as long as other screens reveal it.
    else add({ kind: state.phase === "finished" ? "skipped" : "summary" }, total);
  }
  if (state.phase === "finished") return [...beats.filter(({ kind }) => kind !== "skipped"), ending(state, beats, wonAt)];
  if (state.phase === "planning") for (const herald of state.heralds) add({ kind: "herald", ...herald }, heraldSeconds(herald));
  if (state.fightAt === null) return beats;
  // The server's word of the fight may come a moment after its second.
  const clash = { kind: "clash", from: state.fightAt, until: state.fightAt + SECONDS.clash * pace };
  if (state.phase === "reporting") return [clash];
  const lead = Math.ceil(Math.min(LAST_MINUTE, state.roundSeconds / 3));
  const countdown = { kind: "countdown", from: state.fightAt - lead, until: state.fightAt };
  return [clash, ...beats.filter((beat) => beat.isRevealing), countdown, ...beats.filter((beat) => !beat.isRevealing)];
}

export function beatAt(beats, moment) {
  const isOn = ({ from = -Infinity, until = Infinity }) => from <= moment && moment < until;
  // This screen's clock may be a little behind a publication that it has just heard of.
  const isAboutToOpen = ({ kind, from }) => kind === "title" && moment < from && from < moment + CLOCK_ERROR;
  return beats.find(isOn) ?? beats.find(isAboutToOpen) ?? { kind: "map" };
}

function ending(state, reveal, wonAt) {
  if (state.honoured !== 1) return { kind: "ceremony", place: state.honoured };
  const last = reveal.at(-1);
  const revealedAt = last?.kind === "skipped" ? last.from : last?.until;
  const from = Math.max(revealedAt ?? -Infinity, wonAt ?? -Infinity);
  return { kind: state.isScoreless ? "scoreless" : "victory", from, until: from + SECONDS.victory };
}

/** Pairs of a beat and its seconds. */
function revealOf(state, order) {
  const after = new Map(state.land.map((each) => [each.street, each]));
  const fights = new Map(state.fights.map((each) => [each.street, each]));
  const before = new Map(state.before.map((each) => [each.street, each]));
  let land = state.before;
  let flags = [];
  const change = (streets, how) => (land = land.map((each) => (streets.includes(each.street) ? how(each) : each)));

  const title = [{ kind: "title", land, flags }, SECONDS.title];
  const streets = [];
  for (const street of order) {
    const [{ owner: loser }, { owner }, fight] = [before.get(street), after.get(street), fights.get(street)];
    const isCaptured = owner !== loser;
    const isContested = fight?.squads.length > 1 || (isCaptured && loser !== undefined);
    if (isCaptured) {
      change([street], () => ({ street, owner, isCutOff: false }));
      flags = [...flags, street];
    }
    const beat = { kind: isCaptured ? "capture" : "stand", street, owner, loser, fight, land, flags };
    if (isCaptured || isContested) streets.push([beat, STREET_SECONDS[isContested ? "contested" : "neutral"]]);
  }

  const closing = streets.length ? [] : [[{ kind: "quiet", land, flags }, SECONDS.quiet]];
  for (const [kind, isCutOff] of [["cut_off", true], ["connected", false]]) {
    const changed = land.filter((each) => each.isCutOff !== isCutOff && after.get(each.street).isCutOff === isCutOff);
    const ids = changed.map(({ street }) => street);
    change(ids, ({ street }) => after.get(street));
    if (ids.length) closing.push([{ kind, streets: ids, land, flags: [] }, SECONDS[kind]]);
  }
  if (state.teams.some(({ gained }) => gained)) closing.push([{ kind: "points", land, flags: [] }, SECONDS.points]);

  const sum = (pairs) => pairs.reduce((total, [, seconds]) => total + seconds, 0);
  const hurry = Math.min(1, (LONGEST_REVEAL - sum([title, ...closing])) / sum(streets));
  return [title, ...streets.map(([beat, seconds]) => [beat, seconds * hurry]), ...closing];
}
