// The players of a page, and the address that names a game and a step.
/* global Player, html */

/** Browsers refuse to change an address much more often than this, in milliseconds. */
const ADDRESS_INTERVAL = 350;

/** Gives a function that keeps the address at a player's game and step. */
function addressKeeper() {
  let [wanted, timer] = ["", 0];
  const write = () => {
    const isCurrent = wanted === "";
    if (!isCurrent) history.replaceState(null, "", wanted);
    [wanted, timer] = ["", isCurrent ? 0 : setTimeout(write, ADDRESS_INTERVAL)];
  };
  /** @param {Player} player */
  return (player) => {
    wanted = player.address();
    if (!timer) write();
  };
}

/**
 * Shows the game and the step that the address names, if it names one.
 * @param {Player[]} players
 */
function followAddress(players) {
  const asked = new URLSearchParams(location.hash.slice(1));
  document.querySelector(".missing")?.remove();
  if (!asked.has("game") && !asked.has("step")) return;
  const index = Number(asked.get("game") ?? players[0].entries[0].index);
  const player = players.find(({ entries }) => entries.some((entry) => entry.index === index)) ?? players[0];
  const entry = player.entries.find((own) => own.index === index);
  player.root.closest("details")?.setAttribute("open", "");
  if (entry) {
    player.open(entry, Math.trunc(Number(asked.get("step"))) || 0);
  } else {
    const notice = html(player.root, "p", "missing");
    notice.textContent = `The link names game ${asked.get("game")}, which this page does not hold.`;
    player.heading.before(notice);
  }
  if (!document.body.classList.contains("replay-page")) player.root.scrollIntoView();
  player.root.focus({ preventScroll: true });
}

function mountPlayers() {
  const keepAddress = addressKeeper();
  const players = [...document.querySelectorAll(".replay-player")].flatMap((root) => {
    /** @type {Entry[]} */
    const entries = JSON.parse(root.querySelector("script")?.textContent ?? "[]");
    const film = entries[0]?.film;
    if (!(root instanceof HTMLElement) || typeof film !== "object") return [];
    const player = new Player(root, entries, film, keepAddress);
    // On a page of its own, the keys work wherever the focus is.
    const keyboard = document.body.classList.contains("replay-page") ? document.body : root;
    keyboard.addEventListener("keydown", (event) => player.onKey(event));
    const section = root.closest("details");
    section?.addEventListener("toggle", () => section.open || (player.timer && player.toggle()));
    return [player];
  });
  if (players.length === 0) return;
  addEventListener("hashchange", () => followAddress(players));
  followAddress(players);
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", mountPlayers);
else mountPlayers();
