// The controls around a board: stepping, playing, speed and turning.
/* global Board, Menu, MoveList, Playhead, ScorePlots, addButton, addCopyButton, drawMarks, fillGuide, fillList, filmOf */
/* global html, positionInWords, positionText, saveAsPage, svg */
/* exported Player */

/** Steps a second. */
const SPEEDS = [1, 2, 4, 8, 16, 32, 64];

const LOCAL_LINK =
  "This page is a local file, so the link works only on this computer. To show somebody else, use “Save game” and send that page.";

/** @type {Record<string, string>} */
const ICONS = {
  first: "M5 5h3v14H5zM19 5v14L9 12z",
  back: "M15 4l2 2-6 6 6 6-2 2-8-8z",
  play: "M8 4v16l12-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  forward: "M9 4 7 6l6 6-6 6 2 2 8-8z",
  last: "M16 5h3v14h-3zM5 5v14l10-7z",
};

class Player {
  /**
   * @param {HTMLElement} root
   * @param {Entry[]} entries
   * @param {Film} film That of the first entry.
   * @param {(player: Player) => void} onChange Is told of every step and game that a reader goes to.
   */
  constructor(root, entries, film, onChange) {
    this.root = root;
    this.entries = entries;
    this.entry = entries[0];
    this.onChange = onChange;
    this.timer = 0;
    this.isFlipped = false;
    root.tabIndex = 0;
    const about = html(root, "div", "about");
    this.heading = html(about, "p", "heading");
    this.players = html(about, "ul", "players");
    this.menu = new Menu(root, entries, (entry) => this.open(entry, 0));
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
    this.comment = html(controls, "p", "comment");
    this.scores = html(root, "div", "scores");
    this.moves = html(root, "div", "moves");
    const tools = html(root, "div", "tools");
    this.counter = html(tools, "span", "counter");
    this.speed = html(tools, "select", "speed", "Speed (+, -)");
    this.speed.append(...SPEEDS.map((speed) => new Option(`${speed} a second`, String(speed))));
    this.speed.value = film.marksMoves ? "2" : "8";
    this.flipButton = addButton(tools, "flip", "Turn the board round (F)", () => this.flip());
    this.flipButton.textContent = "Turn board";
    this.positionButton = addCopyButton(tools, "copy-position", "Copy position", () => positionText(this.head.film, this.head.step));
    this.addSharing(tools);
    this.guide = html(root, "details", "guide");
    this.guide.addEventListener("toggle", () => this.guide.open && this.guide.scrollIntoView({ block: "nearest" }));
    this.menu.show(this.entry);
    this.view = this.load(film);
    this.show(film.firstStep);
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

  /** @param {Element} tools */
  addSharing(tools) {
    const link = addCopyButton(tools, "copy-link", "Copy link", () => new URL(this.address(), location.href).href);
    const save = () => saveAsPage(this.entry, { ...this.head.film, firstStep: this.head.step });
    addButton(tools, "save", "Save this game as a page of its own", save).textContent = "Save game";
    const notice = html(tools, "p", "local-link");
    notice.role = "status";
    link.addEventListener("click", () => {
      if (location.protocol !== "file:") return;
      notice.textContent = LOCAL_LINK;
      notice.scrollIntoView({ block: "nearest" });
    });
  }

  /** The keys belong to the player again once a button has been clicked or a menu has been used. */
  returnFocusAfterPointing() {
    const focus = () => this.root.focus({ preventScroll: true });
    this.root.addEventListener("click", ({ target, detail }) => {
      if (detail > 0 && target instanceof Element && !target.closest("select, .search")) focus();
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
    this.flipButton.hidden = !film.marksMoves;
    this.positionButton.hidden = film.positions.length === 0;
    this.heading.textContent = film.game;
    html(this.heading, "small", "").textContent = [`game ${this.entry.index}`, ...this.entry.about].join(" · ");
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
    return { head, list: new MoveList(this.moves, film, jump), plot: new ScorePlots(this.scores, film, jump) };
  }

  /**
   * @param {Entry} entry
   * @param {number} step
   */
  async open(entry, step) {
    this.menu.show(entry);
    this.root.ariaBusy = "true";
    const film = await filmOf(entry);
    // The reader may have chosen another in the meantime.
    if (this.menu.current !== entry) return;
    this.root.ariaBusy = "false";
    this.entry = entry;
    this.view = this.load(film);
    this.jump(step);
  }

  /** A maze stays upright, since its steps are told as up, down, left and right. */
  flip() {
    const { film, step } = this.head;
    if (!film.marksMoves) return;
    this.isFlipped = !this.isFlipped;
    this.view = this.load(film);
    this.jump(step);
  }

  toggleGuide() {
    this.guide.open = !this.guide.open;
    if (!this.guide.open) this.stage.scrollIntoView({ block: "nearest" });
  }

  address() {
    return `#game=${this.entry.index}&step=${this.head.step}`;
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
    this.detail.textContent = remarks?.figures ? `Note: ${remarks.figures.join(", ")}` : "";
    this.comment.textContent = remarks?.comment ?? "";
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
      "?": () => this.toggleGuide(),
    };
    const act = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.target instanceof Element)) return;
    if (event.target === this.menu.search) {
      if (event.key === "Enter") this.root.focus({ preventScroll: true });
      return;
    }
    // A button that was reached with Tab keeps Space. A closed menu is opened with Enter.
    if (!act || (event.key === " " && event.target.matches("button, summary"))) return;
    if (event.target.matches("select")) this.root.focus({ preventScroll: true });
    event.preventDefault();
    act();
  }
}
