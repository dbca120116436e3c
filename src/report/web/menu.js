// The choice among the games of a player, with its filters.
/* global html */
/* exported Menu */

/** @type {(film: Film) => string} */
const menuLine = (film) => [`Game ${film.index}`, film.title, film.names.join(" against "), film.namedVerdict].filter(Boolean).join(" · ");

class Menu {
  /**
   * @param {Element} parent
   * @param {Film[]} films
   * @param {(film: Film) => void} choose
   */
  constructor(parent, films, choose) {
    this.films = films;
    this.choose = choose;
    this.offered = films;
    const menu = html(parent, "div", "menu");
    menu.hidden = films.length < 2;
    this.games = html(menu, "select", "games", "Game (N, P)");
    this.player = html(menu, "select", "player-filter", "Only the games of one player");
    this.result = html(menu, "select", "result-filter", "Only the games with one result");
    const names = [...new Set(films.flatMap((film) => film.names))].sort();
    this.player.append(new Option("Any player", ""), ...names.map((name) => new Option(name)));
    this.player.hidden = names.length < 2;
    this.offerResults();
    this.games.addEventListener("change", () => choose(this.offered[this.games.selectedIndex]));
    this.player.addEventListener("change", () => {
      this.offerResults();
      this.filter();
    });
    this.result.addEventListener("change", () => this.filter());
    this.current = films[0];
  }

  /**
   * A game's result, as the chosen player saw it.
   * @param {Film} film
   */
  resultOf(film) {
    const name = this.player.value;
    if (!name || !film.winner) return film.result;
    return film.winner === name ? "Won" : "Lost";
  }

  playersGames() {
    return this.films.filter((film) => !this.player.value || film.names.includes(this.player.value));
  }

  /** Offers only results that the chosen player had, so that the filters never leave nothing. */
  offerResults() {
    const results = [...new Set(this.playersGames().map((film) => this.resultOf(film)))].sort();
    const kept = this.result.value;
    this.result.replaceChildren(new Option("Any result", ""), ...results.map((result) => new Option(result)));
    this.result.value = results.includes(kept) ? kept : "";
    this.result.hidden = results.length < 2 && !this.player.value;
  }

  filter() {
    this.offered = this.playersGames().filter((film) => !this.result.value || this.resultOf(film) === this.result.value);
    if (this.offered.includes(this.current)) this.show(this.current);
    else this.choose(this.offered[0]);
  }

  /** @param {Film} film */
  show(film) {
    if (!this.offered.includes(film)) {
      this.player.value = this.result.value = "";
      this.offerResults();
      this.offered = this.films;
    }
    this.current = film;
    this.games.replaceChildren(...this.offered.map((own) => new Option(menuLine(own), String(own.index), false, own === film)));
  }

  /** @param {number} change */
  move(change) {
    const film = this.offered[this.offered.indexOf(this.current) + change];
    if (film) this.choose(film);
  }
}
