// The rule files that are open. Each is saved and checked as it is typed, and follows edits made outside.

import { messageOf } from "./dom.js";
import { call, Refusal } from "./server.js";
import { changeOptions, emit, on, option, refresh, store, vocabulary, written } from "./store.js";

const PAUSE_MILLISECONDS = 60;

/**
 * @typedef {object} RuleDocument
 * @property {string} path
 * @property {CodeMirror.Doc} doc
 * @property {string} saved the text that the page last read or wrote
 * @property {string} version the file's fingerprint then; empty if there was no file
 * @property {boolean} conflict whether the file and the page have both changed since
 * @property {string} failure why it cannot be saved, otherwise
 */

/** @type {Map<string, RuleDocument>} */
export const documents = new Map();

let queue = Promise.resolve();

/** Reads and writes happen one at a time, in order. @template T @param {() => Promise<T>} work */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.then(
    () => {},
    () => {},
  );
  return done;
}

/** @param {string} text */
function plain(text) {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** @param {RuleDocument} file */
export function unsaved(file) {
  return file.doc.getValue() !== file.saved;
}

/** @param {string} path */
export function open(path) {
  return inTurn(async () => {
    const known = documents.get(path);
    if (known) {
      await follow(known);
      return known;
    }
    const { text, version } = await call("read", { path });
    const file = {
      path,
      doc: new CodeMirror.Doc(plain(text), "drl"),
      saved: plain(text),
      version,
      conflict: false,
      failure: "",
    };
    let timer = 0;
    CodeMirror.on(file.doc, "change", () => {
      clearTimeout(timer);
      timer = setTimeout(saveAll, PAUSE_MILLISECONDS);
    });
    documents.set(path, file);
    return file;
  });
}

/** A name for a new rule file, after the data. */
export async function freshName() {
  const { rules } = await call("contents");
  const stem = (store.state.recipe.data[0] ?? "").replace(/^.*[/\\]/, "").replace(/\..*/, "") || "knowledge";
  let name = `${stem}.drl`;
  for (let number = 2; rules.includes(name); number++) name = `${stem}-${number}.drl`;
  return name;
}

/** @type {string | null} */
let unused = null;

/** The file that new knowledge goes to. If there is none yet, it comes into use when it is first written. */
export async function mainFile() {
  const path = store.state.rules.at(-1);
  if (path) return open(path);
  unused = await freshName();
  return open(unused);
}

/** @param {string} path */
export function useFile(path) {
  allowed = true;
  return changeOptions((options) => {
    options["--rules"] = [...new Set([...(options["--rules"] ?? []), path])];
  });
}

/** @param {RuleDocument} file */
async function save(file) {
  const named = option("--rules").includes(file.path);
  if (file.conflict || (!unsaved(file) && (file.version || !named))) return;
  const text = file.doc.getValue();
  try {
    const { version } = await call("write", { path: file.path, text, version: file.version });
    Object.assign(file, { saved: text, version, failure: "" });
    written(file.path, version);
    allowed = true;
    if (file.path === unused) {
      unused = null;
      await useFile(file.path);
    }
  } catch (error) {
    file.conflict = error instanceof Refusal && error.status === 409;
    file.failure = file.conflict ? "" : messageOf(error);
  }
  emit("documents");
}

/** Saves what has changed, and starts a check. Resolves to whether the files now hold all that the page shows. */
export function saveAll() {
  return inTurn(async () => {
    for (const file of documents.values()) await save(file);
    check();
    return ![...documents.values()].some((file) => file.conflict || file.failure);
  });
}

/** Takes up an edit made outside, unless the page has one of its own. @param {RuleDocument} file */
async function follow(file) {
  const { text, version } = await call("read", { path: file.path });
  if (version === file.version || unsaved(file)) return;
  replace(file, plain(text), version);
}

/** @param {RuleDocument} file @param {string} text @param {string} version */
function replace(file, text, version) {
  const cursor = file.doc.getCursor();
  Object.assign(file, { saved: text, version, conflict: false, failure: "" });
  file.doc.setValue(text);
  file.doc.setCursor(cursor);
  emit("documents");
}

/** Ends a conflict in favour of the file. The page's text goes to a new file first, whose name this returns, if it is wanted. @param {RuleDocument} file @param {boolean} keep */
export async function yieldToFile(file, keep) {
  const copy = keep ? await freshName() : "";
  await inTurn(async () => {
    if (keep) await call("write", { path: copy, text: file.doc.getValue(), version: "" });
    const { text, version } = await call("read", { path: file.path });
    replace(file, plain(text), version);
  });
  return copy;
}

/** Adds a rule at the end of the main file, and returns where it starts. @param {(text: string) => string} write gets the file's text */
export async function append(write) {
  const file = await mainFile();
  const text = file.doc.getValue();
  const gap = !text || text.endsWith("\n\n") ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  file.doc.replaceRange(gap + write(text), file.doc.posFromIndex(text.length));
  await saveAll();
  if (file.conflict || file.failure)
    throw new Error(`The rule is in the editor, but ${file.path} could not be saved. See Knowledge.`);
  return { path: file.path, line: file.doc.posFromIndex(text.length + gap.length).line + 1 };
}

let checkedKey = "";
let allowed = false;

/** A check runs the rules, and the folder's settings may be a stranger's. So the user must first name, edit or use them. */
export function mayCheck() {
  return (
    allowed || ["--rules", "--domain", "--rulebase"].flatMap(option).every((path) => vocabulary.named.includes(path))
  );
}

export function allowChecks() {
  allowed = true;
  return check();
}

/** Checks the rules if anything that they depend on has changed. */
async function check() {
  const { recipe, fingerprints, rules } = store.state;
  const key = JSON.stringify([recipe, fingerprints]);
  if (key === checkedKey || !mayCheck()) return;
  checkedKey = key;
  const needed =
    recipe.data.length &&
    (rules.some((path) => fingerprints[path]) || option("--rulebase").length || option("--layout").length);
  const checked = needed ? await call("check").catch((error) => ({ mistake: messageOf(error) })) : {};
  if (key !== checkedKey) return;
  // Another page's check took this one's place.
  if ("superseded" in checked) checkedKey = "";
  else store.checked = checked;
  emit("check");
  await refresh();
}

/** Whether a path is that of the file which a message or a model names. @param {string} path @param {string} named */
export function isFile(path, named) {
  const whole = `/${path.replaceAll("\\", "/")}`;
  const exact = Object.keys(store.state.fingerprints).includes(named);
  return exact ? path === named : whole.endsWith(`/${named}`);
}

/** The file in use that a message or a model names. @param {string} named */
export function pathOf(named) {
  return Object.keys(store.state.fingerprints).find((path) => isFile(path, named));
}

/** The file, line and words of a message that has them. @param {string} message */
export function located(message) {
  const parts = /^(.+?):(\d+): ([^]*)/.exec(message);
  const path = parts && pathOf(parts[1]);
  return parts && path && !store.state.recipe.data.includes(path)
    ? { path, line: Number(parts[2]), words: parts[3] }
    : null;
}

/** The address that opens a file at a line. @param {string} path @param {number} line */
export function editorLink(path, line) {
  return `#knowledge/${encodeURIComponent(path)}/${line}`;
}

on(["state"], () => {
  for (const file of documents.values()) {
    const version = store.state.fingerprints[file.path];
    if (version !== undefined && version !== file.version) inTurn(() => follow(file));
  }
  check();
});

addEventListener("beforeunload", (event) => {
  if ([...documents.values()].some(unsaved)) event.preventDefault();
});
