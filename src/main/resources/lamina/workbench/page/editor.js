// The editor for rule files, with a mistake shown on its line.

import { h } from "./dom.js";
import { complete } from "./language.js";

export const frame = h("div", { id: "editor" });

/** Tab leaves the editor, as it leaves any field. Enter keeps the indentation, and Ctrl+] adds to it. */
export const editor = CodeMirror(frame, {
  lineNumbers: true,
  lineWrapping: true,
  indentUnit: 4,
  smartIndent: false,
  matchBrackets: true,
  dragDrop: false,
  cursorScrollMargin: 100,
  screenReaderLabel: "Rule file",
  extraKeys: {
    Tab: false,
    "Shift-Tab": false,
    "Ctrl-Space": suggest,
    "Ctrl-/": "toggleComment",
    "Cmd-/": "toggleComment",
    Enter: newLine,
    "Ctrl-S": () => {},
    "Cmd-S": () => {},
  },
});

function suggest() {
  if (!editor.getOption("readOnly"))
    editor.showHint({ hint: complete, completeSingle: false, closeCharacters: /[;()]/ });
}

function newLine() {
  if (editor.getOption("readOnly")) return;
  const cursor = editor.getCursor();
  const line = editor.getLine(cursor.line).slice(0, cursor.ch);
  editor.replaceSelection(/^(when|then)\s*$/.test(line) ? "\n    " : `\n${/^\s*/.exec(line)?.[0]}`);
}

editor.on("inputRead", (_, change) => {
  const cursor = editor.getCursor();
  const line = editor.getLine(cursor.line);
  const keyword = /^\s+(then|end)$/.exec(line);
  if (change.origin !== "+input") return;
  if (keyword) editor.replaceRange(keyword[1], { line: cursor.line, ch: 0 }, cursor, "+input");
  else if (
    !editor.state.completionActive &&
    /[\w"'`]$|\bnew $/.test(line.slice(0, cursor.ch)) &&
    !closesString(line.slice(0, cursor.ch))
  )
    suggest();
});

/** @param {string} line */
function closesString(line) {
  return line.endsWith('"') && line.replace(/\\./g, "").split('"').length % 2 === 1;
}

/** @type {Map<string, () => void>} */
const marks = new Map();

/** Gives one line a class, and perhaps some words beneath it, in place of the last that had it. @param {string} kind @param {number} [line] from 1 @param {string} [words] */
export function mark(kind, line, words) {
  marks.get(kind)?.();
  marks.delete(kind);
  if (line === undefined) return;
  const doc = editor.getDoc();
  const at = Math.min(line, doc.lineCount()) - 1;
  const handle = editor.addLineClass(at, "wrap", kind);
  const widget = words ? editor.addLineWidget(at, h("div", { class: `${kind}-words` }, words)) : null;
  marks.set(kind, () => {
    widget?.clear();
    // A document has this method too, and may no longer be the one in the editor.
    /** @type {CodeMirror.Editor} */ (/** @type {unknown} */ (doc)).removeLineClass(handle, "wrap", kind);
  });
}

/** @param {number} line from 1 */
export function goTo(line) {
  mark("visited", line);
  editor.setCursor({ line: line - 1, ch: 0 });
  editor.scrollTo(null, editor.heightAtLine(line - 1, "local") - 60);
  editor.focus();
}

editor.on("change", () => mark("visited"));
