// Where the tiles of one street's pin go: a row for each squad, stacked upwards from the fight spot.
export const TILE = 19;
const GAP = 2;
const STALK = 8;
const MOST_TILES = 6;

/**
 * @typedef {{ team: string, numbers: number[] }} Squad
 * @typedef {{ team: string, x: number, y: number, text: string | null }} Tile With no text it shows the team's symbol.
 */

/**
 * @param {Squad[]} squads
 * @returns {{ tiles: Tile[], width: number, height: number }} In pixels, from the spot.
 */
export function layOut(squads) {
  const rows = squads.map(({ team, numbers }) => {
    const shown = numbers.length > MOST_TILES ? numbers.slice(0, MOST_TILES - 1) : numbers;
    const rest = numbers.length - shown.length;
    return { team, texts: [null, ...shown.map(String), ...(rest ? [`+${rest}`] : [])] };
  });
  const step = TILE + GAP;
  const width = Math.max(...rows.map(({ texts }) => texts.length)) * step - GAP;
  const height = rows.length * step - GAP + STALK;
  const tiles = rows.flatMap(({ team, texts }, row) =>
    texts.map((text, column) => ({ team, text, x: column * step - width / 2, y: row * step - height })),
  );
  return { tiles, width, height };
}
