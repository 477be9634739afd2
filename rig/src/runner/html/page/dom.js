// Everything is built from elements and text nodes. The page's policy forbids parsing markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {Status} status */
function badge(status) {
  const sign = make("span", `badge ${status}`, STATUSES[status].sign);
  sign.ariaHidden = "true";
  return sign;
}

/** Handles the named keys, unless a modifier is held.
 * @param {HTMLElement} element @param {Record<string, () => void>} actions */
function onKeys(element, actions) {
  element.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(actions, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]();
  });
}

/** Scrolls only the element's own pane, where `scrollIntoView` would move a narrow page too.
 * @param {HTMLElement} element */
function reveal(element) {
  const pane = element.closest(".scrolls");
  if (!pane) return;
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  const margin = Math.min(outer.height / 3, 110);
  pane.scrollTop += Math.min(0, inner.top - outer.top - margin) || Math.max(0, inner.bottom - outer.bottom + margin);
}
