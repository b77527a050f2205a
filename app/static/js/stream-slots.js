// A browser has six connections to a host for all its tabs. Only three tabs stream, so that a save always gets one.
import { keep, randomKey, recall } from "./storage.js";

const SLOTS = ["stream-1", "stream-2", "stream-3"];
const LEASE_MS = 5000;
const tab = randomKey();

// Takes a free slot, or renews this tab's own.
export function holdsSlot() {
  const leases = SLOTS.map(recall);
  let slot = leases.findIndex((lease) => lease?.tab === tab);
  if (slot < 0) slot = leases.findIndex((lease) => !lease || Math.abs(Date.now() - lease.at) > LEASE_MS);
  if (slot >= 0) keep(SLOTS[slot], { tab, at: Date.now() });
  return slot >= 0;
}

export function releaseSlot() {
  for (const slot of SLOTS) if (recall(slot)?.tab === tab) keep(slot, null);
}
