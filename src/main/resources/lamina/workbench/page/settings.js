// The options of learn as a form. Beyond the target and the layout, it is made from the command's own help.

import { h, input, labelled, select } from "./dom.js";
import { ROLES, setRole } from "./roles.js";
import { changeOptions, inputs, option, setOption, store, vocabulary } from "./store.js";

/** Those that the table of columns, or Knowledge, sets. */
const ELSEWHERE = [...ROLES.map(([role]) => role), "--type", "--layout", "--task", "--rules", "--rulebase"];

let unfolded = false;

/** @param {string} name @param {string} value */
function set(name, value) {
  return changeOptions((options) => setOption(options, name, value ? [value] : []));
}

function layouts() {
  const columns = inputs().length;
  const sides = Array.from({ length: Math.floor(Math.sqrt(columns)) }, (_, at) => at + 1).filter(
    (side) => side > 1 && columns % side === 0,
  );
  const grids = sides.reverse().flatMap((side) => [`grid:${side}x${columns / side}`, `grid:${columns / side}x${side}`]);
  return [...new Set([...grids.slice(0, 6), "sequence", "checkers"])];
}

/** @param {LearnOption} known */
function control({ name, label, description }) {
  const id = `option${name}`;
  const value = option(name).join(",");
  if (!label) {
    const on = name in store.state.recipe.options;
    const toggle = () => changeOptions((options) => void (on ? delete options[name] : (options[name] = [])));
    return h(
      "label",
      { class: "field" },
      h("span", {}, h("input", { id, type: "checkbox", checked: on, onchange: toggle }), ` ${name}`),
      h("small", {}, description),
    );
  }
  return labelled(
    name,
    /^\w+(\|\w+)+$/.test(label)
      ? select({ id }, [["", "default"], ...label.split("|")], value.toLowerCase(), (chosen) => set(name, chosen))
      : input({ id, value, placeholder: label }, "change", (text) => set(name, text.trim())),
    name === "--out" ? "Also write each new model to this file." : description,
  );
}

export function settingsForm() {
  const { table } = store;
  const target = table?.target ?? option("--target")[0] ?? "";
  const names = table?.columns.map(({ name }) => name) ?? [];
  const others = vocabulary.options.filter(({ name }) => !ELSEWHERE.includes(name));
  const given = others.filter(({ name }) => name in store.state.recipe.options).length;
  const more = h(
    "details",
    { open: unfolded },
    h("summary", { id: "more-options" }, `More options${given ? ` (${given} set)` : ""}`),
    others.map(control),
  );
  more.addEventListener("toggle", () => (unfolded = more.open));
  return [
    labelled(
      "Predict",
      select(
        { id: "target" },
        names.includes(target) ? names : [[target, target || "the last column"], ...names],
        target,
        (name) => setRole(name, "--target"),
      ),
    ),
    labelled(
      "As",
      select(
        { id: "task" },
        [
          ["", "whatever its values suggest"],
          ["classify", "classes"],
          ["regress", "a number"],
        ],
        option("--task")[0]?.toLowerCase() ?? "",
        (task) => set("--task", task),
      ),
    ),
    labelled(
      "Layout",
      input(
        { id: "layout", list: "layouts", value: option("--layout")[0] ?? "", placeholder: "none" },
        "change",
        (text) => set("--layout", text.trim()),
      ),
      "For a board or a sequence: where the inputs sit, in file order, such as grid:3x3.",
    ),
    h(
      "datalist",
      { id: "layouts" },
      layouts().map((value) => h("option", { value })),
    ),
    more,
  ];
}

/** A command, with a button that copies it. @param {string} id @param {string} command */
export function commandBox(id, command) {
  const copy = h("button", { id: `${id}-copy` }, "Copy");
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(command);
    copy.textContent = "Copied";
  });
  return h(
    "div",
    { class: "command" },
    h(
      "code",
      { id },
      command.split(/( )/).map((word) => (word === " " ? word : h("span", {}, word))),
    ),
    copy,
  );
}
