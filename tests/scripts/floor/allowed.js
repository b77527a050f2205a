// What may be used though the floor lacks it, by its id in MDN's data or the checker's message: where, and why it does no harm.
const ANYWHERE = /./;
// A player's page loads neither of the scripts in js/older.
const NOT_FOR_PLAYERS = /^(?!css\/(player|way-map|numbers|outbox|game)\.css)/;
const ON_PAPER = /^css\/(print\/|duel\/deck)/;

/** @type {[RegExp, RegExp][]} */
const ALLOWED = [
  // The server gives these rules twins.
  [/^css\.selectors\.has$/, NOT_FOR_PLAYERS],
  [/^css\.types\.length\.(viewport_percentage_units_dynamic|container_query_length_units)$/, ANYWHERE],
  [/^css\.properties\.container-type$/, /^css\/(projector|show)\.css/],
  // js/older/stand-ins.js supplies these.
  [/^api\.AbortSignal\.timeout/, /^js\/boards\/workbench/],
  [/^api\.HTMLFormElement\.requestSubmit$/, /^js\/organiser\//],
  [/^api\.HTMLDialogElement\./, /^js\/(duel|desk|themes\/editor)\.js/],
  [/^javascript\.builtins\.\w+\.at$/, /^(js\/show\/timeline|vendor\/htmx)/],
  [/findLastIndex/, /^js\/boards\/captions/],
  [/./, /^js\/older\//],
  // These scripts ask before they use it.
  [/^Navigation |\.(moveBefore|startViewTransition)$/, /^vendor\/htmx/],
  [
    /^document\.fullscreenEnabled|^navigator\.(vibrate|wakeLock)/,
    /^js\/(organiser\/watches|player\/signal|show\/controls|teaching\/briefing)/,
  ],
  // The checker takes a variable of the script's for it.
  [/^Report /, /^js\/boards\/balance/],
  // The organiser's two trials by bots need Firefox 105, as the manual says.
  [/^TextDecoderStream .* in Firefox 100$/, /^js\/(boards\/balance|themes\/messages)/],
  // What it would shield is covered or dimmed as well.
  [/^api\.HTMLElement\.inert$/, /^js\/(desk|boards\/workbench|themes\/editor)\.js/],
  // Such a browser is sent to the PDF files.
  [/^css\./, ON_PAPER],
  // Without these the browser's own look or feel stays.
  [/^css\.selectors\.(focus-visible|backdrop|fullscreen)$/, ANYWHERE],
  [/^css\.properties\.(accent-color|resize|text-wrap|text-size-adjust|-webkit-tap-highlight-color)$/, ANYWHERE],
  [/^css\.properties\.overscroll-behavior/, ANYWHERE],
  [/^css\.properties\.[\w-]+\.flex_context\.start_end$/, ANYWHERE],
  // It only saves the browser work.
  [/^css\.properties\.contain$/, /^css\/captain-map/],
  // Ornaments: a tilt, a swelling, a tint.
  [/^css\.properties\.(rotate|scale|translate)$/, /^css\/(duel\/|map\.|show\.|themes\/editor)/],
  [/^css\.types\.color\.color-mix$/, /^css\/(duel\/|organiser)/],
];

/** @type {(feature: string, file: string) => boolean} */
export const isAllowed = (feature, file) => ALLOWED.some(([what, where]) => what.test(feature) && where.test(file));
