// Taking a position, a link or a whole game away from the page.
/* global addButton, html */
/* exported addCopyButton, saveAsPage */

/** This very script, for the pages that it saves. */
const OWN_SCRIPT = document.currentScript?.textContent ?? "";

/**
 * @param {Element} parent
 * @param {string} name
 * @param {string} label
 * @param {() => string} text
 */
function addCopyButton(parent, name, label, text) {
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
  return button;
}

/**
 * Has the browser save a page with the player and this one game.
 * @param {Entry} entry
 * @param {Film} film
 */
function saveAsPage(entry, film) {
  const page = document.implementation.createHTMLDocument();
  page.documentElement.lang = "en";
  for (const part of document.head.querySelectorAll("meta, link, style[data-player]")) page.head.append(part.cloneNode(true));
  page.title = `${film.game}, game ${entry.index}`;
  page.body.className = "replay-page";
  const data = html(html(html(page.body, "main", ""), "div", "replay-player"), "script", "");
  data.type = "application/json";
  data.textContent = JSON.stringify([{ ...entry, film }]).replaceAll("<", "\\u003c");
  html(page.body, "script", "").textContent = OWN_SCRIPT;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["<!DOCTYPE html>\n", page.documentElement.outerHTML], { type: "text/html" }));
  link.download = `game-${entry.index}.html`;
  link.click();
}
