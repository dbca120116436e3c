// The scores that the players gave their moves.
/* global html, svg */
/* exported ScorePlots */

/** The least that a plot spans on each side of zero, in hundredths. */
const LEAST_SCORE_SPAN = 50;

const SCORE_KEY =
  "Each score is from that side's own view, and higher is better for it. In +0.26/12, 12 is the depth of the search. " +
  "+M3 is a win in three moves, counting those of both sides.";

/** A plot for each side, since two players need not score on the same scale. */
class ScorePlots {
  /**
   * @param {HTMLElement} box
   * @param {Film} film
   * @param {(step: number) => void} jump
   */
  constructor(box, film, jump) {
    this.film = film;
    this.jump = jump;
    box.replaceChildren();
    this.cursors = film.lanes.flatMap((_, lane) => this.addPlot(box, lane) ?? []);
    box.hidden = this.cursors.length === 0;
    html(box, "p", "detail").textContent = SCORE_KEY;
  }

  /**
   * Gives the line that follows the current step, unless the lane has no scores.
   * @param {Element} box
   * @param {number} lane
   */
  addPlot(box, lane) {
    const { frames, lanes, players } = this.film;
    const scored = frames.flatMap(([, , own, , , , { score, mate } = {}], step) =>
      own === lane && (mate ?? score) !== undefined ? [{ step, score: score ?? 0, mate }] : [],
    );
    if (scored.length === 0) return undefined;
    const span = scored.reduce((most, { score }) => Math.max(most, Math.abs(score)), LEAST_SCORE_SPAN);
    const last = frames.length - 1;
    const figure = html(box, "figure", "");
    const name = players.find((player) => player.startsWith(`${lanes[lane]}:`)) ?? lanes[lane];
    const pawns = (span / 100).toFixed(2);
    html(figure, "figcaption", "").textContent = `${name} · scores from −${pawns} to +${pawns}`;
    const plot = svg(figure, "svg", { viewBox: `0 -1.1 ${last} 2.2`, preserveAspectRatio: "none", role: "img" });
    plot.ariaLabel = `The score after each move of ${name}`;
    svg(plot, "path", { d: `M0 0H${last}`, class: "even" });
    // A mate lies on the edge. The first point is doubled, so that a lone one shows.
    const points = scored.map(({ step, score, mate }) => [step, mate === undefined ? -score / span : mate > 0 ? -1 : 1]);
    svg(plot, "polyline", { points: [points[0], ...points].join(" ") });
    plot.addEventListener("click", (event) => {
      const { left, width } = plot.getBoundingClientRect();
      this.jump(Math.round(((event.clientX - left) / width) * last));
    });
    return svg(plot, "path", { class: "cursor" });
  }

  /** @param {number} step */
  show(step) {
    for (const cursor of this.cursors) cursor.setAttribute("d", `M${step} -1.1v2.2`);
  }
}
