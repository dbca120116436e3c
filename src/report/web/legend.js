// The rules and the legend of a game, and its position in words.
/* global html, svg, drawCell, isMaze */
/* exported fillGuide, positionInWords */

/** The most cells that are named for a screen reader. */
const SPOKEN_CELLS = 100;

const KEYS =
  "Keys: Space plays or pauses. Left and Right go one step, Page Up and Page Down ten, and Home and End all the way. " +
  "+ and - change the speed. N and P go to the next game and the previous one. ? opens and closes this help.";

/**
 * @param {Element} guide
 * @param {Film} film
 */
function fillGuide(guide, film) {
  guide.replaceChildren();
  html(guide, "summary", "").textContent = "Rules, legend and keys";
  for (const rule of film.rules) html(guide, "p", "rule").textContent = rule;
  const list = html(guide, "ul", "key");
  for (const [look, meaning] of film.legend) {
    const item = html(list, "li", "");
    const picture = svg(item, "svg", { viewBox: "0 0 100 100", class: isMaze(film) ? "maze" : "", "aria-hidden": "true" });
    drawCell(svg(picture, "g"), svg(picture, "g"), look, false);
    item.append(meaning);
  }
  html(guide, "p", "rule").textContent = "On the bar, a tall amber mark is an event, and a short red one is a rejected action.";
  html(guide, "p", "rule").textContent = film.marksMoves ? `${KEYS} F turns the board round.` : KEYS;
}

/**
 * What a cell holds, by the entry of the legend that is most like it.
 * @param {Film} film
 * @param {Look} look
 */
function cellInWords(film, look) {
  const top = look.pieces.at(-1);
  const alike = film.legend.filter(([own]) => (top ? own.pieces.at(-1)?.shape === top.shape : own.ground === look.ground));
  /** @type {(own: Look) => number} */
  const likeness = (own) =>
    Number(own.mark === look.mark) * 4 +
    Number(own.pieces.length > 1 === look.pieces.length > 1) +
    Number(own.ground === look.ground) +
    Number(own.pieces.at(-1)?.tint === top?.tint);
  const meaning = alike.sort(([one], [other]) => likeness(other) - likeness(one))[0]?.[1].split(",")[0] ?? top?.letter;
  if (top && ["white", "black"].includes(top.tint)) return `${top.tint}, ${meaning}`;
  return top?.shape === "token" || top?.shape === "crate" ? `${meaning} ${top.letter}` : meaning;
}

/**
 * The position for a screen reader: its pieces and special squares, without the walls and the dots.
 * @param {Film} film
 * @param {Look[]} looks
 */
function positionInWords(film, looks) {
  const places = [...looks.keys()].filter((place) => {
    const { pieces, ground } = looks[place];
    return pieces.length ? pieces.at(-1)?.shape !== "dot" : ["goal", "departure", "arrival"].includes(ground);
  });
  const phrases = places.slice(0, SPOKEN_CELLS).map((place) => {
    const [row, column] = [Math.floor(place / film.width), place % film.width];
    const name = film.columnLabels.length ? film.columnLabels[column] + film.rowLabels[row] : `row ${row + 1}, column ${column + 1}`;
    return `${name}: ${cellInWords(film, looks[place])}`;
  });
  if (places.length > SPOKEN_CELLS) phrases.push(`${places.length - SPOKEN_CELLS} more`);
  return `${film.game} board. ${phrases.join("; ") || "It is empty"}.`;
}
