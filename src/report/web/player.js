// The controls around a board: stepping, playing, speed, turning and copying.
/* global Board, Menu, MoveList, ScorePlot, addButton, drawMarks, fillGuide, fillList, html, isMaze, positionInWords, svg */
/* exported Player */

/** Steps a second. */
const SPEEDS = [1, 2, 4, 8, 16, 32, 64];

/** @type {Record<string, string>} */
const ICONS = {
  first: "M5 5h3v14H5zM19 5v14L9 12z",
  back: "M15 4l2 2-6 6 6 6-2 2-8-8z",
  play: "M8 4v16l12-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  forward: "M9 4 7 6l6 6-6 6 2 2 8-8z",
  last: "M16 5h3v14h-3zM5 5v14l10-7z",
};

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

class Player {
  /**
   * @param {HTMLElement} root
   * @param {Film[]} films
   * @param {(player: Player) => void} onChange Is told of every step and game that a reader goes to.
   */
  constructor(root, films, onChange) {
    this.root = root;
    this.films = films;
    this.onChange = onChange;
    this.timer = 0;
    this.isFlipped = false;
    root.tabIndex = 0;
    const about = html(root, "div", "about");
    this.heading = html(about, "p", "heading");
    this.players = html(about, "ul", "players");
    this.menu = new Menu(root, films, (film) => this.open(film, 0));
    const state = html(root, "div", "state");
    this.status = html(state, "ul", "status");
    this.verdict = html(state, "p", "verdict");
    this.stage = html(root, "div", "stage");
    const controls = html(root, "div", "controls");
    this.marks = html(controls, "div", "marks");
    this.slider = html(controls, "input", "slider", "Step");
    this.slider.type = "range";
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    this.playIcon = this.addStepButtons(html(controls, "div", "buttons"));
    this.caption = html(controls, "p", "caption");
    this.detail = html(controls, "p", "detail");
    this.scores = html(root, "figure", "scores");
    this.moves = html(root, "div", "moves");
    const tools = html(root, "div", "tools");
    this.counter = html(tools, "span", "counter");
    this.speed = html(tools, "select", "speed", "Speed (+, -)");
    this.speed.append(...SPEEDS.map((speed) => new Option(`${speed} a second`, String(speed))));
    this.speed.value = films[0].marksMoves ? "2" : "8";
    addButton(tools, "flip", "Turn the board round (F)", () => this.flip()).textContent = "Turn board";
    this.addCopyButton(tools, "copy-position", "Copy position", () => this.positionText());
    this.addCopyButton(tools, "copy-link", "Copy link", () => new URL(this.address(), location.href).href);
    this.guide = html(root, "details", "guide");
    this.view = this.load(films[0]);
    this.show(films[0].firstStep);
    this.returnFocusAfterPointing();
  }

  /**
   * Gives the icon of the button that plays.
   * @param {Element} parent
   */
  addStepButtons(parent) {
    /** @type {(name: string, label: string, act: () => void) => Element} */
    const add = (name, label, act) =>
      svg(svg(addButton(parent, name, label, act), "svg", { viewBox: "0 0 24 24" }), "path", { d: ICONS[name] });
    add("first", "Start (Home)", () => this.jump(0));
    add("back", "Step back (Left)", () => this.jump(this.head.step - 1));
    const playIcon = add("play", "Play or pause (Space)", () => this.toggle());
    add("forward", "Step forward (Right)", () => this.jump(this.head.step + 1));
    add("last", "End (End)", () => this.jump(Infinity));
    return playIcon;
  }

  /**
   * @param {Element} parent
   * @param {string} name
   * @param {string} label
   * @param {() => string} text
   */
  addCopyButton(parent, name, label, text) {
    const button = addButton(parent, name, "", async () => {
      try {
        await navigator.clipboard.writeText(text());
        button.textContent = "Copied";
        setTimeout(() => (button.textContent = label), 1500);
      } catch {
        // A page that is served without TLS has no clipboard.
        prompt(label, text());
      }
    });
    button.textContent = label;
  }

  /** The keys belong to the player again once a button has been clicked or a menu has been used. */
  returnFocusAfterPointing() {
    const focus = () => this.root.focus({ preventScroll: true });
    this.root.addEventListener("click", ({ target, detail }) => {
      if (detail > 0 && !(target instanceof HTMLSelectElement || target instanceof HTMLOptionElement)) focus();
    });
    // Up and Down change a closed menu one entry at a time, and must be able to go on.
    let isWalking = false;
    this.root.addEventListener("keydown", ({ key }) => (isWalking = ["ArrowUp", "ArrowDown"].includes(key)));
    this.root.addEventListener("pointerdown", () => (isWalking = false));
    this.root.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && !isWalking && focus());
  }

  get head() {
    return this.view.head;
  }

  /** @param {Film} film */
  load(film) {
    this.menu.show(film);
    this.heading.textContent = film.game;
    html(this.heading, "small", "").textContent = [`game ${film.index}`, film.title].filter(Boolean).join(" · ");
    fillList(this.players, film.players);
    fillGuide(this.guide, film);
    this.verdict.textContent = film.conclusion;
    if (film.fault || film.remark) html(this.verdict, "small", "").textContent = film.fault ?? film.remark;
    this.verdict.classList.toggle("fault", film.fault !== null);
    this.slider.max = String(film.frames.length - 1);
    /** @type {(step: number) => void} */
    const jump = (step) => this.jump(step);
    drawMarks(this.marks, film, jump);
    this.stage.replaceChildren();
    const head = new Playhead(film, new Board(this.stage, film, this.isFlipped));
    return { head, list: new MoveList(this.moves, film, jump), plot: new ScorePlot(this.scores, film, jump) };
  }

  /**
   * @param {Film} film
   * @param {number} step
   */
  open(film, step) {
    this.view = this.load(film);
    this.jump(step);
  }

  flip() {
    this.isFlipped = !this.isFlipped;
    this.open(this.head.film, this.head.step);
  }

  address() {
    return `#game=${this.head.film.index}&step=${this.head.step}`;
  }

  /** In the game's notation for positions, or else as rows of letters. */
  positionText() {
    const { film, step } = this.head;
    const cells = this.head.cells().map(({ pieces, letter }) => pieces.map((piece) => piece.letter).join("") || letter);
    const rows = Array.from({ length: film.height }, (_, row) => cells.slice(row * film.width, (row + 1) * film.width));
    /** @type {(row: string[]) => string} */
    const spelt = (row) => (isMaze(film) ? row.map((letters) => letters.at(-1)).join("").trimEnd() : row.join(" "));
    return film.frames[step][6]?.position ?? rows.map(spelt).join("\n");
  }

  /** @param {number} wanted */
  show(wanted) {
    const { head, list, plot } = this.view;
    const before = head.step;
    head.seek(wanted);
    const [caption, , , status, path, , remarks] = head.film.frames[head.step];
    if (head.step === before + 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      head.board.glide(path, Math.min(160, this.interval()));
    }
    this.caption.textContent = head.film.texts[caption];
    this.caption.classList.toggle("rejected", remarks?.rejected === true);
    this.detail.textContent = remarks?.note ? `Note: ${remarks.note}` : "";
    fillList(this.status, status.map((text) => head.film.texts[text]));
    this.slider.value = this.root.dataset.step = String(head.step);
    this.slider.ariaValueText = this.counter.textContent = `Step ${head.step} of ${head.last}`;
    this.verdict.classList.toggle("reached", head.step === head.last);
    list.show(head.step);
    plot.show(head.step);
    if (!this.timer) this.describeBoard();
  }

  describeBoard() {
    this.head.board.picture.setAttribute("aria-label", positionInWords(this.head.film, this.head.cells()));
  }

  /** @param {number} step */
  jump(step) {
    this.setPlaying(false);
    this.show(step);
    this.onChange(this);
  }

  interval() {
    return 1000 / Number(this.speed.value);
  }

  toggle() {
    if (this.timer) return this.jump(this.head.step);
    if (this.head.step === this.head.last) this.show(0);
    this.setPlaying(true);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    clearTimeout(this.timer);
    const advance = () => {
      this.show(this.head.step + 1);
      if (this.head.step === this.head.last) return this.jump(this.head.step);
      this.setPlaying(true);
      this.onChange(this);
    };
    this.timer = playing ? setTimeout(advance, this.interval()) : 0;
    this.playIcon.setAttribute("d", playing ? ICONS.pause : ICONS.play);
    // A screen reader could not keep up with a game that plays.
    this.caption.ariaLive = playing ? "off" : "polite";
  }

  /** @param {number} change */
  changeSpeed(change) {
    this.speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, this.speed.selectedIndex + change));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.jump(this.head.step - 1),
      ArrowRight: () => this.jump(this.head.step + 1),
      PageUp: () => this.jump(this.head.step - 10),
      PageDown: () => this.jump(this.head.step + 10),
      Home: () => this.jump(0),
      End: () => this.jump(Infinity),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      "-": () => this.changeSpeed(-1),
      n: () => this.menu.move(1),
      p: () => this.menu.move(-1),
      f: () => this.flip(),
      "?": () => this.guide.toggleAttribute("open"),
    };
    const act = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    // A control that was reached with Tab keeps Space. Left and Right step everywhere.
    const tag = event.target instanceof Element ? event.target.localName : "";
    const isNative = tag === "select" ? !event.key.startsWith("Arrow") : ["button", "summary"].includes(tag) && event.key === " ";
    if (!act || isNative || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  }
}
