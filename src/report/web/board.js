// Draws a film's cells as SVG. Pieces are paths, so no font decides how they look.
/* global svg */
/* exported Board, drawCell, isMaze */

/** The side of a cell, in the picture's units. */
const CELL = 100;
/** The room for the covered stones of a stack, and the most that one of them takes. */
const STACK_HEIGHT = 48;
const STONE_HEIGHT = 9;

/** @type {(x: number, y: number, r: number) => string} */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

const BASE = "M25 87h50v-6q0-7-7-7H32q-7 0-7 7z";

/**
 * Each shape's filled parts, back to front, and then its lines.
 * @type {Record<string, {parts: string[], lines?: string}>}
 */
const SHAPES = {
  "♟": { parts: ["M50 22a11 11 0 0 0-6 20q-8 1-8 8h8q-1 15-11 24h34q-10-9-11-24h8q0-7-8-8a11 11 0 0 0-6-20z", BASE] },
  "♜": { parts: ["M28 19h10v8h7v-8h10v8h7v-8h10v16l-8 7 2 32H34l2-32-8-7z", BASE], lines: "M39 42h22" },
  "♞": {
    parts: ["M33 74c0-14 14-17 16-29-5 4-10 4-14 8-2 3-4 6-7 4-4-1-8-4-6-9 3-7 8-12 11-20l1-11 8 7 5-8 3 8c18 3 24 22 20 50z", BASE],
    lines: "M39 34l-1 2M56 32q9 9 8 32",
  },
  "♝": {
    parts: ["M50 21c-9 8-17 15-17 26 0 6 4 10 8 12l-5 15h28l-5-15c4-2 8-6 8-12 0-11-8-18-17-26z", disc(50, 17, 5), BASE],
    lines: "M44 59h12M56 35l-7 11",
  },
  "♛": {
    parts: [
      "M33 74 18 34l17 18-1-27 11 24 5-29 5 29 11-24-1 27 17-18-15 40z",
      disc(18, 32, 4) + disc(34, 22, 4) + disc(50, 17, 4) + disc(66, 22, 4) + disc(82, 32, 4),
      BASE,
    ],
    lines: "M36 65q14-5 28 0",
  },
  "♚": {
    parts: [
      "M47 9h6v6h6v6h-6v12h-6V21h-6v-6h6z",
      "M34 74c-2-10-15-16-15-27 0-14 21-17 31-2 10-15 31-12 31 2 0 11-13 17-15 27z",
      "M50 30c-10 0-8 10 0 25 8-15 10-25 0-25z",
      BASE,
    ],
    lines: "M37 65q13-5 26 0",
  },
  "➶": {
    parts: ["M30 14c36 6 36 66 0 72l-1-7c26-7 26-51 0-58z", "M16 47h54v-8l19 11-19 11v-8H16l-6 6v-18z"],
    lines: "M29 20v24M29 56v24",
  },
  token: { parts: [disc(50, 50, 36)] },
  crate: { parts: ["M20 12h60q8 0 8 8v60q0 8-8 8H20q-8 0-8-8V20q0-8 8-8z"], lines: "M24 24h52v52H24z" },
  dot: { parts: [disc(50, 50, 10)] },
  pellet: { parts: [disc(50, 50, 26)] },
  eater: { parts: ["M42 50 87 25a44 44 0 1 0 0 50z"] },
  ghost: { parts: ["M10 92V48a40 40 0 0 1 80 0v44L77 80 63 92 50 80 37 92 23 80z"] },
  flat: { parts: ["M20 58h60q5 0 5 5v20q0 5-5 5H20q-5 0-5-5V63q0-5 5-5z"] },
  standing: { parts: ["M43 34h14q5 0 5 5v44q0 5-5 5H43q-5 0-5-5V39q0-5 5-5z"] },
};

/** @type {Record<string, string>} */
const EMBLEMS = {
  goal: "M50 26 74 50 50 74 26 50z",
  departure: disc(50, 50, 36) + disc(50, 50, 16),
  arrival: disc(50, 50, 32),
};

/** What shows of a goal that something stands on. */
const GOAL_CORNERS = "M6 26V6h20M74 6h20v20M94 74v20H74M26 94H6V74";

/** @type {(piece: Piece) => boolean} */
const isStone = (piece) => piece.shape === "flat" || piece.shape === "standing";

/**
 * @param {Element} parent
 * @param {Piece} piece
 */
function drawPiece(parent, piece) {
  const group = svg(parent, "g", { class: `piece tint-${piece.tint}`, "data-shape": piece.shape });
  const shape = SHAPES[piece.shape];
  if (!shape) {
    svg(group, "text", { x: 50, y: 50, class: "figure" }, piece.shape);
    return group;
  }
  for (const d of shape.parts) svg(group, "path", { d });
  if (shape.lines) svg(group, "path", { d: shape.lines, class: "lines" });
  if (piece.shape === "ghost") {
    svg(group, "path", { d: disc(35, 45, 11) + disc(65, 45, 11), class: "eyes" });
    svg(group, "path", { d: disc(38, 47, 5) + disc(68, 47, 5), class: "pupils" });
  } else if (["token", "crate"].includes(piece.shape) && /[\p{L}\p{N}]/u.test(piece.letter)) {
    svg(group, "text", { x: 50, y: 50 }, piece.letter);
  }
  return group;
}

/**
 * Draws stones from the side. Those that are covered show their edges, which are thinner in a tall stack.
 * @param {Element} parent
 * @param {Piece[]} stones
 */
function drawStack(parent, stones) {
  const covered = stones.slice(0, -1);
  const top = stones[covered.length];
  const room = top.shape === "flat" ? STACK_HEIGHT : STACK_HEIGHT - 16;
  const height = Math.min(STONE_HEIGHT, room / covered.length);
  covered.forEach((stone, level) => {
    const edge = { x: 15, y: 88 - height * (level + 1), width: 70, height, rx: height / 2 };
    svg(parent, "rect", { ...edge, class: `piece covered tint-${stone.tint}`, style: `stroke-width:${height / 4}` });
  });
  drawPiece(svg(parent, "g", { transform: `translate(0 ${-height * covered.length})` }), top);
  if (covered.length) svg(parent, "text", { x: 13, y: 24, class: "count" }, String(stones.length));
}

/**
 * @param {Element} ground
 * @param {Element} cell Holds the pieces, which lie above every ground.
 * @param {Look} look
 * @param {boolean} isOdd
 */
function drawCell(ground, cell, look, isOdd) {
  ground.replaceChildren();
  ground.setAttribute("class", `ground-${look.ground} ${isOdd ? "odd" : "even"}`);
  svg(ground, "rect", { width: CELL, height: CELL });
  const top = look.pieces.at(-1);
  if (top && look.ground === "goal") svg(ground, "path", { d: GOAL_CORNERS, class: "emblem" });
  else if (EMBLEMS[look.ground]) svg(ground, "path", { d: EMBLEMS[look.ground], class: "emblem" });
  cell.replaceChildren();
  cell.classList.value = `on-${look.ground}`;
  if (top && isStone(top)) drawStack(svg(cell, "g"), look.pieces);
  else if (top) drawPiece(svg(cell, "g"), top);
  if (look.mark === "blocker") svg(cell, "rect", { x: 5, y: 5, width: 90, height: 90, rx: 10, class: "mark-blocker" });
  else if (look.mark === "winning") svg(ground, "rect", { width: CELL, height: CELL, class: "mark-winning" });
  else if (look.mark) svg(ground, "path", { d: disc(50, 50, 46), class: `mark-${look.mark}` });
}

/** @type {(film: Film) => boolean} */
const isMaze = (film) => film.looks.some((look) => look.ground === "wall" || look.ground === "floor");

/** The picture of one film, changed cell by cell. */
class Board {
  /**
   * @param {Element} parent
   * @param {Film} film
   * @param {boolean} isFlipped
   */
  constructor(parent, film, isFlipped) {
    this.film = film;
    this.isFlipped = isFlipped;
    const margin = film.columnLabels.length + film.rowLabels.length ? 26 + 2.5 * film.width : 0;
    const [width, height] = [film.width * CELL + margin, film.height * CELL + margin];
    const picture = svg(parent, "svg", {
      class: isMaze(film) ? "board maze" : "board",
      viewBox: `${-margin} 0 ${width} ${height}`,
      role: "img",
    });
    const layers = ["grounds", "trail", "links", "pieces"].map((name) => svg(picture, "g", { class: name }));
    const [ground, trail, links, pieces] = layers;
    const places = Array.from({ length: film.width * film.height }, (_, place) => place);
    this.trail = trail;
    this.links = links;
    this.grounds = places.map((place) => svg(ground, "g", { transform: this.translation(place) }));
    this.cells = places.map((place) => svg(pieces, "g", { transform: this.translation(place) }));
    const labels = svg(picture, "g", { class: "labels", "font-size": margin * 0.5 });
    film.rowLabels.forEach((label, row) =>
      svg(labels, "text", { x: -margin / 2, y: this.corner(row * film.width)[1] + CELL / 2 }, label),
    );
    film.columnLabels.forEach((label, column) =>
      svg(labels, "text", { x: this.corner(column)[0] + CELL / 2, y: height - margin / 2 }, label),
    );
    this.picture = picture;
  }

  /** @param {number} place */
  corner(place) {
    const { width, height } = this.film;
    const shown = this.isFlipped ? width * height - 1 - place : place;
    return [(shown % width) * CELL, Math.floor(shown / width) * CELL];
  }

  /** @param {number} place */
  translation(place) {
    return `translate(${this.corner(place).join(" ")})`;
  }

  /**
   * @param {number} place
   * @param {Look} look
   */
  draw(place, look) {
    const [x, y] = this.corner(place);
    const cell = this.cells[place];
    drawCell(this.grounds[place], cell, look, ((x + y) / CELL) % 2 === 1);
    cell.classList.add("cell");
    cell.setAttribute("data-letters", look.pieces.map((piece) => piece.letter).join("") || look.letter);
  }

  /**
   * Draws an arrow from the first cell of each pair to the second.
   * @param {number[][]} pairs
   */
  link(pairs) {
    this.links.replaceChildren();
    for (const pair of pairs) {
      const [[fromX, fromY], [toX, toY]] = pair.map((place) => this.corner(place).map((side) => side + CELL / 2));
      const [length, angle] = [Math.hypot(toX - fromX, toY - fromY), Math.atan2(toY - fromY, toX - fromX)];
      const arrow = svg(this.links, "g", { transform: `translate(${fromX} ${fromY}) rotate(${(angle * 180) / Math.PI})` });
      svg(arrow, "path", { d: `M36 0H${length - 40}`, class: "shaft" });
      svg(arrow, "path", { d: `M${length - 30} 0l-34 -18v36z` });
    }
  }

  /**
   * Marks the cells of a move.
   * @param {number[]} path
   */
  markPath(path) {
    this.trail.replaceChildren();
    for (const place of this.film.marksMoves ? new Set(path) : []) {
      svg(this.trail, "rect", { width: CELL, height: CELL, transform: this.translation(place) });
    }
  }

  /**
   * Turns whatever has a mouth the way of a step, which may wrap around an edge.
   * @param {number[]} path
   */
  face([from, to]) {
    const [[fromX, fromY], [toX, toY]] = [this.corner(from), this.corner(to)];
    const [x, y] = [toX - fromX, toY - fromY].map((way) => (Math.abs(way) > CELL ? -way : way));
    this.picture.style.setProperty("--facing", `${Math.atan2(y, x)}rad`);
  }

  /**
   * Lets the figure that has just moved glide to its place.
   * @param {number[]} path
   * @param {number} milliseconds
   */
  glide(path, milliseconds) {
    const [from, to] = [path[0], path.at(-1)];
    if (to === undefined || !this.film.marksMoves) return;
    const [[fromX, fromY], [toX, toY]] = [this.corner(from), this.corner(to)];
    const transform = [`translate(${fromX - toX}px, ${fromY - toY}px)`, "none"];
    this.cells[to].firstElementChild?.animate({ transform }, { duration: milliseconds, easing: "ease-out" });
  }
}
