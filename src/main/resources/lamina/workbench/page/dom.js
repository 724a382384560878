// Builds elements. A string always becomes a text node, so names and values stay text.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | (() => unknown) | ((event: Event) => unknown)>} Attributes */

/**
 * A function listens to the event that its name gives after "on". False and undefined leave an attribute out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Child | Child[])[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {(Child | Child[])[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), value);
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function present(children) {
  return children.flat().flatMap((child) => (child ? [child] : []));
}

/**
 * Replaces an element's children. The keyboard's focus goes to the new element that has the focused one's id.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  // A field that loses the focus may report a change, which must not come in the middle of the replacing.
  if (focused instanceof HTMLElement) focused.blur();
  parent.replaceChildren(...present(children));
  if (focused?.id) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Attributes} attributes
 * @param {(string | [string, string])[]} choices each a value, or a value and its label
 * @param {string} chosen
 * @param {(value: string) => unknown} changed
 */
export function select(attributes, choices, chosen, changed) {
  const menu = h(
    "select",
    attributes,
    choices.map((choice) => {
      const [value, label] = typeof choice === "string" ? [choice, choice] : choice;
      return h("option", { value, selected: value === chosen }, label);
    }),
  );
  menu.addEventListener("change", () => changed(menu.value));
  return menu;
}

/** @param {Attributes} attributes @param {"input" | "change"} event @param {(value: string) => unknown} changed */
export function input(attributes, event, changed) {
  const field = h("input", { autocomplete: "off", spellcheck: "false", ...attributes });
  field.addEventListener(event, () => changed((field.defaultValue = field.value)));
  return field;
}

/** @param {string} label @param {HTMLElement} control @param {Child} [help] */
export function labelled(label, control, help) {
  return h("label", { class: "field" }, h("span", {}, label), control, help && h("small", {}, help));
}

/** What stands in for a page that has nothing to show yet. @param {string} title @param {(Child | Child[])[]} advice */
export function empty(title, ...advice) {
  return h("div", { class: "empty" }, h("h2", {}, title), ...advice);
}

/** @param {string} message @param {(Child | Child[])[]} remedies */
export function problem(message, ...remedies) {
  return h("div", { class: "problem" }, h("span", {}, message), ...remedies);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

let noticeTimer = 0;

/** Says something in a corner for a while. @param {(Child | Child[])[]} words */
export function notice(...words) {
  const corner = byId("notice");
  fill(corner, h("div", {}, h("span", {}, ...words), h("button", { onclick: () => fill(corner) }, "Close")));
  corner.querySelector("a")?.addEventListener("click", () => setTimeout(() => fill(corner)));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => corner.matches(":hover, :focus-within") || fill(corner), 12_000);
}
