// Knowledge: the expert's rule files and the built-in ones in the editor, beside what each rule did.

import {
  allowChecks,
  documents,
  editorLink,
  freshName,
  located,
  mainFile,
  mayCheck,
  open,
  saveAll,
  unsaved,
  useFile,
  yieldToFile,
} from "./documents.js";
import { byId, fill, h, messageOf, notice, problem, select } from "./dom.js";
import { editor, frame, goTo, mark } from "./editor.js";
import { outcomeList } from "./outcomes.js";
import { call } from "./server.js";
import {
  changeOptions,
  changeSettings,
  on,
  option,
  refresh,
  route,
  same,
  setOption,
  store,
  vocabulary,
  whileOpen,
} from "./store.js";
import { count } from "./words.js";

// In the address and the menu, a built-in file's name follows a colon.

/** The file in the editor; null for a built-in one that has no copy. @type {import("./documents.js").RuleDocument | null} */
let file = null;
/** The name of the built-in file that is in the editor, or whose copy is. */
let builtIn = "";
let failure = "";
/** @type {string[]} */
let others = [];
/** @type {Outcome[]} */
let outcomes = [];
let opening = 0;
let drawnTools = "";

const tools = h("div", { class: "row" });
const trouble = h("div", { role: "alert" });
const verdict = h("div", { id: "check", role: "status" });
const side = h("aside");
const keys = h("small", {}, "Ctrl+Space completes · Ctrl+/ comments · Ctrl+Enter learns");
fill(
  byId("page-knowledge"),
  h(
    "div",
    { class: "split editing" },
    h("div", {}, tools, trouble, frame, h("div", { class: "row foot" }, verdict, keys)),
    side,
  ),
);

/** The path of a built-in file in the copy that is in use, if there is one. @param {string} name */
function copyOf(name) {
  const [folder] = option("--rulebase");
  return folder && `${folder.replace(/\/$/, "")}/${name}`;
}

async function openRouted() {
  const request = ++opening;
  const [encoded, line] = route().rest;
  const kept = file && store.state.rules.includes(file.path) ? file.path : "";
  const wanted = encoded ? decodeURIComponent(encoded) : kept;
  const name = wanted.startsWith(":")
    ? wanted.slice(1)
    : (Object.keys(store.state.edited).find((each) => copyOf(each) === wanted) ?? "");
  const path = name ? copyOf(name) : wanted;
  try {
    const opened = path ? await open(path) : name ? null : await mainFile();
    if (request !== opening) return;
    [file, builtIn, failure] = [opened, name, ""];
  } catch (error) {
    [file, builtIn, failure] = [null, "", messageOf(error)];
  }
  const doc = file?.doc ?? new CodeMirror.Doc(vocabulary.builtIn[builtIn] ?? "", "drl");
  if (doc !== editor.getDoc()) editor.swapDoc(doc);
  editor.setOption("readOnly", !file);
  draw();
  editor.refresh();
  if (line) goTo(Number(line));
  others = (await call("contents")).rules;
  draw();
}

/** @param {string} path */
function turnTo(path) {
  location.hash = `#knowledge/${encodeURIComponent(path)}`;
}

async function addFile() {
  const path = await freshName();
  await call("write", { path, text: "", version: "" });
  await useFile(path);
  turnTo(path);
}

async function editBuiltIn() {
  await changeSettings((version) => call("copy", { version }));
  notice(`The built-in rules are now read from the copy in ${option("--rulebase")[0]}/.`);
  editor.focus();
}

function useBuiltIn() {
  return changeOptions((options) => delete options["--rulebase"]);
}

async function restore() {
  file?.doc.setValue(vocabulary.builtIn[builtIn]);
  if (!(await saveAll())) return;
  await refresh();
  const whole = !Object.values(store.state.edited).includes(true);
  if (whole) await useBuiltIn();
  notice(
    whole
      ? "No file differs any more, so the built-in rules are in use again."
      : `${builtIn} is as it was built in. Ctrl+Z brings your edit back.`,
  );
}

function menu() {
  const { rules, edited } = store.state;
  const own = [...new Set([...rules, ...(file && !builtIn && !others.includes(file.path) ? [file.path] : [])])];
  const unused = others.filter((path) => !own.includes(path) && !path.startsWith(copyOf("") || "my-rules/"));
  const chosen = builtIn ? `:${builtIn}` : (file?.path ?? "");
  const entry = (/** @type {string} */ value, label = value) =>
    h("option", { value, selected: value === chosen }, label);
  const files = select({ id: "rule-file", "aria-label": "Rule file" }, [], "", turnTo);
  const names = [...new Set([...Object.keys(vocabulary.builtIn), ...Object.keys(edited)])];
  fill(
    files,
    !chosen && entry("", "choose a file"),
    own.length > 0 &&
      h(
        "optgroup",
        { label: "Your rules" },
        own.map((path) => entry(path)),
      ),
    unused.length > 0 &&
      h(
        "optgroup",
        { label: "In the folder, but not in use" },
        unused.map((path) => entry(path)),
      ),
    h(
      "optgroup",
      { label: "Built in" },
      names.map((name) => entry(`:${name}`, edited[name] ? `${name} (edited)` : name)),
    ),
  );
  return files;
}

/** @param {string} id @param {string} label @param {() => unknown} onclick */
function button(id, label, onclick) {
  return h("button", { id, onclick }, label);
}

function actions() {
  const path = file?.path ?? "";
  const stop = () =>
    changeOptions((options) =>
      setOption(
        options,
        "--rules",
        option("--rules").filter((each) => each !== path),
      ),
    );
  if (builtIn && !file)
    return [
      h("span", { class: "quiet" }, "Built in, and read only."),
      button("edit-built-in", "Edit a copy", editBuiltIn),
    ];
  if (builtIn) {
    return [
      store.state.edited[builtIn] && builtIn in vocabulary.builtIn && button("restore", "Restore this file", restore),
      button("use-built-in", "Stop using the copy", useBuiltIn),
    ];
  }
  const idle = file?.version && !store.state.rules.includes(path);
  return [
    option("--rules").includes(path) && button("stop-using", "Stop using", stop),
    idle && h("span", { class: "stale" }, "Not in use. A rule file is code: use only one that you trust."),
    idle && button("use-file", "Use this file", () => useFile(path)),
    store.state.rules.length > 0 && button("new-file", "New file", addFile),
  ];
}

/** @param {import("./documents.js").RuleDocument} stuck */
function conflict(stuck) {
  const keep = async () => notice(`Your version is in ${await yieldToFile(stuck, true)}, which is not in use.`);
  return problem(
    `${stuck.path} was changed outside this page while you edited it here. Nothing has been overwritten.`,
    button("keep-copy", "Load it, and keep mine as a copy", keep),
    button("load-file", "Load it, and drop my edit", () => yieldToFile(stuck, false)),
  );
}

function drawCheck() {
  const { mistake } = store.checked;
  const failed =
    store.activity.state === "failed" && store.activity.id !== editedAfter ? store.activity.error : undefined;
  const place = located(mistake ?? failed ?? "");
  const here = place && place.path === file?.path;
  // The message ends by naming the rule, which is plain to see here.
  mark("mistake", here ? place.line : undefined, place?.words.replace(/\n {2}in rule .*/, ""));
  const learned = store.model?.view.listing.expertRules.map((rule) => ({ ...rule, rule })) ?? [];
  outcomes = mistake ? outcomes : (store.checked.outcomes ?? (store.state.rules.length ? learned : []));
  const state = file && unsaved(file) ? "Not saved." : file?.version ? "Saved." : "";
  fill(
    verdict,
    mistake
      ? h(
          "b",
          { class: "wrong" },
          "✕ ",
          place ? h("a", { href: editorLink(place.path, place.line) }, `${place.path}, line ${place.line}`) : mistake,
          place && h("span", { class: here ? "unseen" : undefined }, `: ${place.words}`),
        )
      : store.checked.outcomes
        ? `✓ No mistakes in ${outcomes.length ? count(outcomes.length, "rule") : "the rules"}.`
        : !store.state.recipe.data.length
          ? "Rules are checked once you have chosen the data."
          : !mayCheck() && [button("run-check", "Check", allowChecks), " A check runs the rules."],
    h("span", { class: "quiet" }, ` ${state}`),
  );
}

function draw() {
  const stuck = [...documents.values()].filter((each) => each.conflict || each.failure);
  const key = [
    store.state.rules,
    store.state.edited,
    option("--rules"),
    file?.path,
    Boolean(file?.version),
    builtIn,
    others,
    failure,
    stuck.map((each) => [each.path, each.failure]),
  ];
  if (drawnTools !== (drawnTools = JSON.stringify(key))) {
    fill(tools, menu(), actions());
    fill(
      trouble,
      failure && problem(failure),
      stuck.map((each) =>
        each.conflict ? conflict(each) : problem(each.failure, button("retry", "Save again", saveAll)),
      ),
    );
  }
  drawCheck();
  fill(
    side,
    h("h2", {}, "What each rule did"),
    store.checked.mistake && !outcomes.length
      ? h("p", { class: "quiet" }, "Your rules are listed here once the mistake is mended.")
      : outcomeList(outcomes),
  );
}

/** The task after which the text was last edited. Its failure no longer belongs on a line. @type {number | undefined} */
let editedAfter;
editor.on("change", () => (editedAfter = store.activity.id));

/** @type {unknown} */
let opened;
whileOpen("knowledge", [], openRouted);
whileOpen("knowledge", ["state", "check", "documents", "model"], draw);
on(["activity"], () => route().page === "knowledge" && store.activity.state !== "running" && drawCheck());
on(["state"], () => {
  const now = [store.state.recipe.data, option("--rulebase")];
  if (opened && !same(now, opened) && route().page === "knowledge") openRouted();
  opened = now;
});
