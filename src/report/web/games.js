// The games that a page holds.
/* exported filmOf, positionText */

/**
 * @typedef {{letter: string, shape: string, tint: string}} Piece
 * @typedef {{ground: string, letter: string, pieces: Piece[], mark?: string}} Look
 * @typedef {object} Remarks
 * @property {boolean} [rejected]
 * @property {string} [event]
 * @property {number} [number]
 * @property {string[]} [figures]
 * @property {string} [comment]
 * @property {number} [score]
 * @property {number} [mate]
 * @property {number[][]} [links]
 */

/**
 * All that it takes to show a game.
 * @typedef {object} Film
 * @property {string} game
 * @property {string[]} players
 * @property {string} conclusion
 * @property {?string} fault
 * @property {?string} remark
 * @property {number} firstStep
 * @property {string[]} rules
 * @property {[Look, string][]} legend
 * @property {string[]} lanes
 * @property {boolean} marksMoves
 * @property {number} width
 * @property {number} height
 * @property {string[]} rowLabels
 * @property {string[]} columnLabels
 * @property {Look[]} looks
 * @property {string[]} texts
 * @property {[caption: number, label: number, lane: number, status: number[], path: number[], changes: number[], remarks?: Remarks][]} frames
 * @property {[front: number, back: number, middle: string][]} positions
 */

/**
 * A game as the menu knows it.
 * @typedef {object} Entry
 * @property {number} index
 * @property {string[]} about Its title, its event and its date.
 * @property {string[]} names
 * @property {?string} winner
 * @property {string} result
 * @property {string} namedVerdict
 * @property {Film | string} film A string holds it packed.
 */

/** @type {(entry: Entry) => Promise<Film>} */
async function filmOf({ film }) {
  if (typeof film !== "string") return film;
  const bytes = Uint8Array.from(atob(film), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/**
 * The position after a step, in the game's own notation.
 * @param {Film} film
 * @param {number} step
 */
function positionText(film, step) {
  let text = "";
  for (const [front, back, middle] of film.positions.slice(0, step + 1)) {
    text = text.slice(0, front) + middle + text.slice(text.length - back);
  }
  return text;
}
