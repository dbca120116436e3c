// Going back and forth in a film.
/* exported Playhead */

/** A film's place in time. Frames hold what changed; what that replaced is kept for going back. */
class Playhead {
  /**
   * @param {Film} film
   * @param {Board} board
   */
  constructor(film, board) {
    this.film = film;
    this.board = board;
    this.step = -1;
    this.last = film.frames.length - 1;
    /** @type {number[]} */
    this.looks = [];
    /** @type {number[][]} */
    this.replaced = [];
    this.rewirings = [...film.frames.keys()].filter((step) => film.frames[step][6]?.links);
  }

  /** @param {number} wanted */
  seek(wanted) {
    const target = Math.max(0, Math.min(this.last, wanted));
    /** @type {Set<number>} */
    const touched = new Set();
    /** @type {(changes: number[]) => number[]} */
    const apply = (changes) => {
      const before = changes.slice();
      for (let at = 0; at < changes.length; at += 2) {
        before[at + 1] = this.looks[changes[at]];
        this.looks[changes[at]] = changes[at + 1];
        touched.add(changes[at]);
      }
      return before;
    };
    for (; this.step < target; this.step++) this.replaced[this.step + 1] = apply(this.film.frames[this.step + 1][5]);
    for (; this.step > target; this.step--) apply(this.replaced[this.step]);
    for (const place of touched) this.board.draw(place, this.film.looks[this.looks[place]]);
    this.board.markPath(this.path(target));
    const rewired = this.rewirings.findLast((step) => step <= target);
    this.board.link(this.film.frames[rewired ?? 0][6]?.links ?? []);
    let moved = target;
    while (moved > 0 && this.path(moved).length < 2) moved--;
    if (moved > 0) this.board.face(this.path(moved));
  }

  /** @param {number} step */
  path(step) {
    return this.film.frames[step][4];
  }

  cells() {
    return this.looks.map((look) => this.film.looks[look]);
  }
}
