// Making the elements of a page.
/* exported html, svg, fillList, addButton */

/**
 * Appends an HTML element to `parent`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {string} className
 * @param {string} [label] What it is called by a screen reader and under the pointer.
 */
function html(parent, tag, className, label = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  if (label) element.title = element.ariaLabel = label;
  return element;
}

/**
 * Appends an SVG element to `parent`.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {string} [text]
 */
function svg(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

/**
 * @param {Element} list
 * @param {string[]} texts
 */
function fillList(list, texts) {
  list.replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

/**
 * @param {Element} parent
 * @param {string} className
 * @param {string} label
 * @param {(event: MouseEvent) => void} act
 */
function addButton(parent, className, label, act) {
  const button = html(parent, "button", className, label);
  button.type = "button";
  button.addEventListener("click", act);
  return button;
}
