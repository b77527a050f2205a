// Who holds which card and stands where. It knows no rule: every answer is looked up in the server's offer.
export function isSamePlacement(one, other) {
  const lines = (placements) => placements.map((each) => `${each.player} ${each.card} ${each.street}`).sort().join();
  return lines(one) === lines(other);
}

export class Plan {
  constructor(tables, offer, owners) {
    this.tables = tables;
    this.streetIndex = new Map(tables.streets.map(([id], index) => [id, index]));
    this.hand = {};
    this.stand = {};
    this.useOffer(offer, owners);
  }

  useOffer(offer, owners) {
    this.offer = offer;
    this.owners = owners;
    this.adopt(this.placements());
  }

  // Takes over these placements. Everyone else keeps their card if it is free, or gets the next one.
  adopt(placements) {
    const { players, cards } = this.offer;
    const hand = {};
    const isFree = (card) => card in cards && !Object.values(hand).includes(card);
    this.stand = {};
    for (const { player, card, street } of placements) {
      if (!players.some(({ id }) => id === player) || !isFree(card)) continue;
      hand[player] = card;
      this.stand[player] = street;
    }
    for (const { id } of players) if (!hand[id] && isFree(this.hand[id])) hand[id] = this.hand[id];
    for (const { id } of players) hand[id] ??= Object.keys(cards).find(isFree);
    this.hand = hand;
  }

  placements() {
    return Object.entries(this.stand).map(([player, street]) => ({ player, card: this.hand[player], street }));
  }

  equals(placements) {
    return isSamePlacement(this.placements(), placements);
  }

  firstIllegal() {
    return this.placements().find(({ player, street }) => this.whyNot(player, street));
  }

  // Whatever can be selected: people and spare cards.
  holders() {
    return [...Object.keys(this.hand), ...this.spareCards()];
  }

  ablePlayers() {
    return this.offer.players.map(({ id }) => id).filter((id) => this.hand[id] && !this.isBenched(id));
  }

  // The streets that an ordinary card can go to; a tunnelling one's would be the whole town.
  frontLine() {
    const ordinary = this.ablePlayers().filter((id) => !this.offer.cards[this.hand[id]].tunnels);
    const players = ordinary.length ? ordinary : this.ablePlayers();
    return [...this.streetIndex.keys()].filter((street) => players.some((player) => !this.whyNot(player, street)));
  }

  spareCards() {
    return Object.keys(this.offer.cards).filter((card) => !Object.values(this.hand).includes(card));
  }

  isBenched(player) {
    return this.offer.benched.includes(player);
  }

  squad(street) {
    return this.offer.players.map(({ id }) => id).filter((player) => this.stand[player] === street);
  }

  // Why the player may not stand there, if `joining` go there too; or null.
  whyNot(player, street, joining = []) {
    if (this.isBenched(player)) return this.tables.benched_reason;
    const leads = (mate) => this.offer.cards[this.hand[mate]]?.leads && !this.isBenched(mate);
    const card = this.offer.cards[this.hand[player]];
    const isLed = card.forbidden_with_leader && [...this.squad(street), ...joining].some(leads);
    const letters = isLed ? card.forbidden_with_leader : card.forbidden;
    return this.tables.reasons[letters[this.streetIndex.get(street)]] ?? null;
  }

  streetsFor(players) {
    const allMay = (street) => players.every((player) => !this.whyNot(player, street, players));
    return [...this.streetIndex.keys()].filter(allMay);
  }

  defends(street) {
    return this.owners[street] === this.tables.team;
  }

  // The squad's members who count, each with its strength and any caution.
  worths(street) {
    const members = this.squad(street).filter((player) => !this.whyNot(player, street));
    return members.map((player) => {
      const card = this.offer.cards[this.hand[player]];
      const [strength, caution] = (this.defends(street) ? card.defence : card.attack)[members.length - 1];
      return { player, strength, caution: this.tables.cautions[caution] };
    });
  }

  place(players, street) {
    for (const player of players) {
      if (street) this.stand[player] = street;
      else delete this.stand[player];
    }
  }

  // Each of the two is a player or a spare card.
  swap(one, other) {
    const [first, second] = [one, other].map((holder) => (holder in this.hand ? this.hand[holder] : holder));
    if (one in this.hand) this.hand[one] = second;
    if (other in this.hand) this.hand[other] = first;
    this.place([one, other].filter((holder) => !this.hand[holder]), null);
  }
}
