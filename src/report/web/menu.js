// The choice among the games of a player, with its filters.
/* global html */
/* exported Menu */

/** The games that a menu lists at one time. Its first and last lines lead to the others. */
const LISTED_GAMES = 300;

/** @type {(entry: Entry) => string} */
const description = ({ about, names }) => [...about, names.join(" against ")].filter(Boolean).join(" · ");

/** @type {(entry: Entry) => string} */
const menuLine = (entry) => [`Game ${entry.index}`, description(entry), entry.namedVerdict].filter(Boolean).join(" · ");

/**
 * Without letter case and accents, and with one way to write a date.
 * @param {string} text
 */
const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[-/]/g, ".").toLowerCase();

/** @type {(count: number) => string} */
const gameCount = (count) => `${count.toLocaleString("en")} ${count === 1 ? "game" : "games"}`;

class Menu {
  /**
   * @param {HTMLElement} root
   * @param {Entry[]} entries
   * @param {(entry: Entry) => void} choose
   */
  constructor(root, entries, choose) {
    this.entries = entries;
    this.choose = choose;
    this.offered = entries;
    this.current = entries[0];
    const unseen = Number(root.dataset.unseen);
    this.unseen = unseen ? `${"orMore" in root.dataset ? "at least " : ""}${gameCount(unseen)}` : "";
    const menu = html(root, "div", "menu");
    menu.hidden = entries.length < 2;
    this.games = html(menu, "select", "games", "Game (N, P)");
    this.search = html(menu, "input", "search", "Only the games with these words");
    this.search.type = "search";
    this.search.placeholder = "Find an event, a date or a player";
    this.player = html(menu, "select", "player-filter", "Only the games of one player");
    this.result = html(menu, "select", "result-filter", "Only the games with one result");
    this.count = html(menu, "p", "found");
    this.count.ariaLive = "polite";
    const names = [...new Set(entries.flatMap((entry) => entry.names))].sort();
    this.player.append(new Option("Any player", ""));
    for (const name of names) this.player.append(new Option(name, name));
    this.player.hidden = names.length < 2;
    this.offerResults();
    this.games.addEventListener("change", () => choose(this.offered[Number(this.games.selectedOptions[0].dataset.place)]));
    this.search.addEventListener("input", () => this.filter());
    this.player.addEventListener("change", () => {
      this.offerResults();
      this.filter();
    });
    this.result.addEventListener("change", () => this.filter());
  }

  /**
   * A game's result, as the chosen player saw it.
   * @param {Entry} entry
   */
  resultOf(entry) {
    const name = this.player.value;
    if (!name || !entry.winner) return entry.result;
    return entry.winner === name ? "Won" : "Lost";
  }

  playersGames() {
    const name = this.player.value;
    return this.entries.filter((entry) => !name || entry.names.includes(name));
  }

  /** Offers only results that the chosen player had. */
  offerResults() {
    const results = [...new Set(this.playersGames().map((entry) => this.resultOf(entry)))].sort();
    const kept = this.result.value;
    this.result.replaceChildren(new Option("Any result", ""), ...results.map((result) => new Option(result)));
    this.result.value = results.includes(kept) ? kept : "";
    this.result.hidden = results.length < 2 && !this.player.value;
  }

  filter() {
    const words = searchable(this.search.value).split(/\s+/).filter(Boolean);
    const result = this.result.value;
    this.offered = this.playersGames().filter((entry) => {
      const text = words.length ? searchable(description(entry)) : "";
      return (!result || this.resultOf(entry) === result) && words.every((word) => text.includes(word));
    });
    if (this.offered.length === 0 || this.offered.includes(this.current)) this.fill();
    else this.choose(this.offered[0]);
  }

  /** @param {Entry} entry */
  show(entry) {
    if (!this.offered.includes(entry)) {
      this.search.value = this.player.value = this.result.value = "";
      this.offerResults();
      this.offered = this.entries;
    }
    this.current = entry;
    this.fill();
  }

  /** Lists the offered games around the current one, and says how many there are. */
  fill() {
    const { offered, games } = this;
    const current = offered.indexOf(this.current);
    const first = current - (current % LISTED_GAMES);
    games.replaceChildren();
    /** @type {(place: number, label: string) => void} */
    const add = (place, label) => {
      if (!offered[place]) return;
      const option = new Option(label, String(offered[place].index), false, place === current);
      games.appendChild(option).dataset.place = String(place);
    };
    add(first - 1, "Earlier games…");
    offered.slice(first, first + LISTED_GAMES).forEach((entry, place) => add(first + place, menuLine(entry)));
    add(first + LISTED_GAMES, "Later games…");
    games.disabled = offered.length === 0;
    if (games.disabled) games.append(new Option("No game is found"));
    const all = gameCount(this.entries.length);
    const found = offered.length < this.entries.length ? `Found ${offered.length.toLocaleString("en")} of ${all}.` : `${all}.`;
    this.count.textContent = this.unseen ? `${found} The filters cannot see ${this.unseen} that this page does not hold.` : found;
  }

  /** @param {number} change */
  move(change) {
    const entry = this.offered[this.offered.indexOf(this.current) + change];
    if (entry) this.choose(entry);
  }
}
