// The list of a game's moves, and the marks on its slider.
/* global html, addButton */
/* exported MoveList, drawMarks */

/** The rows of a list that exist at one time. A button leads to the others. */
const LISTED_ROWS = 400;
/** The places along the slider. Steps that share one share a mark. */
const MARK_PLACES = 200;

/** @type {(remarks?: Remarks) => string} */
const markOf = (remarks) => (remarks?.rejected ? "rejected" : remarks?.event ? "event" : "");

/** A table with a column for each lane. Its steps are in reading order. */
class MoveList {
  /**
   * @param {HTMLElement} box
   * @param {Film} film
   * @param {(step: number) => void} jump
   */
  constructor(box, film, jump) {
    this.box = box;
    this.film = film;
    this.jump = jump;
    /** @type {number[][]} */
    this.rows = [];
    this.rowOfStep = film.frames.map(([, , lane], step) => {
      if (step === 1 || (step > 1 && lane <= film.frames[step - 1][2])) this.rows.push([]);
      this.rows.at(-1)?.push(step);
      return Math.max(0, this.rows.length - 1);
    });
    this.first = -Infinity;
    box.hidden = this.rows.length === 0;
  }

  /** @param {number} first */
  fill(first) {
    const { box, film, rows } = this;
    this.first = first;
    box.replaceChildren();
    const table = html(box, "table", "");
    const [head, body] = [table.createTHead().insertRow(), table.createTBody()];
    for (const name of ["", ...film.lanes]) html(head, "th", "").textContent = name;
    /** @type {(label: string, row: number) => void} */
    const leadOn = (label, row) => {
      const cell = Object.assign(body.insertRow().insertCell(), { colSpan: film.lanes.length + 1 });
      if (rows[row]) addButton(cell, "more", "", () => this.jump(rows[row][0])).textContent = label;
    };
    leadOn("Earlier moves", first - 1);
    for (const steps of rows.slice(first, first + LISTED_ROWS)) {
      const row = body.insertRow();
      html(row, "th", "").textContent = String(film.frames[steps[0]][6]?.number ?? steps[0]);
      const cells = film.lanes.map(() => row.insertCell());
      for (const step of steps) this.addMove(cells[film.frames[step][2]], step);
    }
    leadOn("Later moves", first + LISTED_ROWS);
  }

  /**
   * @param {Element} cell
   * @param {number} step
   */
  addMove(cell, step) {
    const [caption, label, , , , , remarks] = this.film.frames[step];
    const button = addButton(cell, `move ${markOf(remarks)}`, this.film.texts[caption], () => this.jump(step));
    button.tabIndex = -1;
    button.dataset.step = String(step);
    html(button, "span", "").textContent = this.film.texts[label];
    const asides = [remarks?.rejected ? "rejected" : remarks?.event, remarks?.figures?.[0], remarks?.comment && "comment"];
    const aside = asides.filter((words) => words && words !== this.film.texts[label]).join(" · ");
    if (aside) html(button, "small", "").textContent = aside;
  }

  /** @param {number} step */
  show(step) {
    const { box } = this;
    const row = this.rowOfStep[step];
    if (row < this.first || row >= this.first + LISTED_ROWS) this.fill(Math.max(0, row - LISTED_ROWS / 2));
    box.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = box.querySelector(`[data-step="${step}"]`);
    if (!current) return box.scrollTo(0, 0);
    current.ariaCurrent = "step";
    // Only the list scrolls. The page must stay where it is.
    const [own, around] = [current.getBoundingClientRect(), box.getBoundingClientRect()];
    const down = own.top < around.top + own.height || own.bottom > around.bottom ? own.top - around.top - around.height / 2 : 0;
    const across = own.left < around.left || own.right > around.right ? own.left - around.left - around.width / 2 : 0;
    box.scrollBy(across, down);
  }
}

/**
 * Marks the rejections and the events along a slider.
 * @param {Element} strip
 * @param {Film} film
 * @param {(step: number) => void} jump
 */
function drawMarks(strip, film, jump) {
  strip.replaceChildren();
  /** @type {Map<string, {mark: Element, step: number}>} */
  const marks = new Map();
  /**
   * A mark is as wide as a finger, so it may cover its neighbours.
   * @param {number} x
   */
  const stepNearest = (x) => {
    /** @type {(mark: Element) => number} */
    const distance = (mark) => Math.abs(mark.getBoundingClientRect().left + mark.clientWidth / 2 - x);
    return [...marks.values()].reduce((best, own) => (distance(own.mark) < distance(best.mark) ? own : best)).step;
  };
  film.frames.forEach(([caption, , , , , , remarks], step) => {
    const kind = markOf(remarks);
    const share = step / (film.frames.length - 1);
    const place = kind + Math.round(share * MARK_PLACES);
    if (!kind || marks.has(place)) return;
    const label = `Step ${step}: ${film.texts[caption]}`;
    const mark = addButton(strip, kind, label, ({ detail, clientX }) => jump(detail > 0 ? stepNearest(clientX) : step));
    mark.tabIndex = -1;
    mark.style.left = `${share * 100}%`;
    marks.set(place, { mark, step });
  });
}
