// An event's JSON, as a tree whose branches are built when they are opened.

/** A branch with no more lines than this begins open. */
const SMALL_BRANCH = 40;
const SHORT_TEXT = 240;
/** The timeline shows these already. */
const KNOWN_KEYS = ["kind", "event", "server", "topic"];

/** @typedef {{ text: string, isString: boolean } | { brackets: string, children: [string, Tree][] }} Unfolded */

/** @param {Tree} tree @returns {Unfolded} */
function unfold(tree) {
  if (typeof tree === "number") return unfold(stored(tree));
  if (typeof tree === "string") return { text: tree, isString: true };
  const [kind, ...items] = tree;
  if (kind === "array") return { brackets: "[]", children: items.map((item, index) => [`${index}`, item]) };
  if (kind === "object") {
    const keys = items.filter((_, index) => index % 2 === 0);
    return { brackets: "{}", children: keys.map((key, index) => [textOf(key), items[2 * index + 1]]) };
  }
  return { text: items.map(textOf).join(""), isString: kind === "text" };
}

/** @param {Tree} tree @returns {string} */
function textOf(tree) {
  const value = unfold(tree);
  return "text" in value ? value.text : "";
}

/** @param {Tree} tree @returns {number} */
function countLines(tree) {
  const value = unfold(tree);
  if ("text" in value) return 1;
  let count = 1;
  value.children.some(([, child]) => (count += countLines(child)) > SMALL_BRANCH);
  return count;
}

/** The start of a value, for the line of a closed branch. @param {Tree} tree @param {number} room @returns {string} */
function preview(tree, room) {
  const value = unfold(tree);
  if ("text" in value) return value.text.slice(0, Math.max(room, 1));
  let inside = "";
  for (const [key, child] of value.children) {
    if (inside.length >= room) return `${value.brackets[0]}${inside}…`;
    const label = value.brackets === "{}" ? `${key}: ` : "";
    inside += `${inside && ", "}${label}${preview(child, room - inside.length - label.length)}`;
  }
  return value.brackets[0] + inside + value.brackets[1];
}

/** @param {[string, Tree]} field @returns {HTMLElement} */
function drawField([key, tree]) {
  const value = unfold(tree);
  const name = make("span", "key", `${key}: `);
  if ("text" in value && value.text.length <= SHORT_TEXT) {
    return make("div", "leaf", name, make("span", value.isString ? "string" : "literal", value.text));
  }
  if ("children" in value && value.children.length === 0) return make("div", "leaf", name, value.brackets);
  const branch = make("details", "", make("summary", "", name, make("span", "preview", preview(tree, 160))));
  const fill = () => {
    if (branch.childElementCount > 1) return;
    branch.append(...("text" in value ? [make("div", "leaf string", value.text)] : value.children.map(drawField)));
  };
  branch.addEventListener("toggle", fill);
  branch.open = "children" in value && key !== "headers" && (key === "message" || countLines(tree) <= SMALL_BRANCH);
  if (branch.open) fill();
  return branch;
}

/** @param {Tree} tree */
function drawTree(tree) {
  const value = unfold(tree);
  if ("text" in value) return make("pre", "", value.text);
  return make("div", "tree", ...value.children.filter(([key]) => !KNOWN_KEYS.includes(key)).map(drawField));
}
