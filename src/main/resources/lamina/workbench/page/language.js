// The editor's knowledge of rule files: their highlighting, and the completion of facts, fields, columns and values.

import { operand, quoted } from "./ruletext.js";
import { column, inputs, store, vocabulary } from "./store.js";

const MOST_HINTS = 100;
const KEYWORDS =
  "rule when then end insert new not exists or and from in contains matches memberOf collect accumulate eval function declare import package query if else for foreach while delete true false null".split(
    " ",
  );
const FUNCTIONS =
  "Math.abs Math.sqrt Math.log Math.exp Math.min Math.max Math.round hour weekday month dayOfYear length count".split(
    " ",
  );
const OPERATORS = [
  "mirror",
  "reverse complement",
  "mirror left to right",
  "mirror top to bottom",
  "half turn",
  "quarter turn",
];

CodeMirror.defineSimpleMode("drl", {
  start: [
    { regex: /\/\/.*/, token: "comment" },
    { regex: /\/\*/, token: "comment", next: "comment" },
    { regex: /"(?:[^\\"]|\\.)*"?|'(?:[^\\']|\\.)*'?/, token: "string" },
    { regex: new RegExp(`(?:agenda-group|${KEYWORDS.join("|")})\\b`), token: "keyword" },
    { regex: /\$\w+/, token: "variable-2" },
    { regex: /[A-Z]\w*/, token: "type" },
    { regex: /\d+(?:\.\d+)?(?:e[-+]?\d+)?/, token: "number" },
    { regex: /\w+/, token: "variable" },
  ],
  comment: [
    { regex: /.*?\*\//, token: "comment", next: "start" },
    { regex: /.+/, token: "comment" },
  ],
  meta: { lineComment: "//" },
});

/** @typedef {{name: string, argument: number, start: number}} Call */

/** What is open at the end of a rule's text so far: the calls, innermost last, and the start of a string. @param {string} text */
function context(text) {
  /** @type {Call[]} */
  const calls = [];
  let string = -1;
  let consequence = false;
  for (const found of text.matchAll(
    /\/\/.*|\/\*[^]*?\*\/|"(?:[^\\"\n]|\\.)*("?)|'[^'\n]*'|(\w*)\s*\(|[[\]),]|\b(?:when|then)\b/g,
  )) {
    const [token, closed, name] = found;
    if (token.startsWith('"') && !closed && found.index + token.length === text.length) string = found.index + 1;
    else if (token === "when" || token === "then" || name === "then") {
      consequence = token !== "when";
      calls.length = 0;
    } else if (name !== undefined || token === "[")
      calls.push({ name: name ?? "[", argument: 0, start: found.index + token.length });
    else if (token === ")" || token === "]") calls.pop();
    else if (token === "," && calls.length) calls[calls.length - 1].argument++;
  }
  return { calls, string, consequence };
}

/** @param {string} text a whole rule file */
function columnNames(text) {
  const derived = [...text.matchAll(/new (?:Derived|Propose)\(\s*"([^"\\]+)"/g)].map((found) => found[1]);
  return [...inputs().map(({ name }) => name), ...derived];
}

function allValues() {
  return [...new Set(inputs().flatMap(({ values }) => values))];
}

/** What may stand in a string, by the part of the fact that it is. @param {Call | undefined} call @param {string} before @param {string} text */
function strings(call, before, text) {
  const own = before.slice(call?.start ?? 0);
  const part = vocabulary.inserted.find(({ name }) => name === call?.name)?.fields[call?.argument ?? 0] ?? "";
  const target = column(store.table?.target ?? "");
  const outcomes = target?.type === "text" ? target.values : target ? [target.name] : [];
  switch (call?.name) {
    case "Setting":
      return call.argument ? [] : vocabulary.settings;
    case "Rising":
    case "Falling":
      return call.argument ? outcomes : columnNames(text);
    case "Invariant":
      return call.argument
        ? outcomes
        : [...OPERATORS, ...[...text.matchAll(/new (?:Symmetry|Swap)\(\s*"([^"\\]+)"/g)].map((found) => found[1])];
    case "Order":
      return call.argument
        ? (column(/"([^"]*)"/.exec(own)?.[1] ?? "")?.values ?? []).filter((value) => !own.includes(quoted(value)))
        : columnNames(text);
    case "Swap":
    case "ValueGroup":
      return call.argument ? allValues() : [];
  }
  if (/\bmethod\s*[=!]=\s*"[^"]*$/.test(own)) return ["pls0", "pls1", "mrp", "hfc", "boosting"];
  if (/\blevel\s*[=!]=\s*"[^"]*$/.test(own)) return ["pattern", "class", "group", "relation", "formula", "derived"];
  if (/\bvalues\s+(not\s+)?contains\s+"[^"]*$/.test(own)) return allValues();
  return !call || ["name", "set", "reason", "unit", "pattern"].includes(part) ? [] : columnNames(text);
}

/** @typedef {{text: string, displayText?: string, rest?: string}} Choice the rest is what goes after the cursor */

/** @param {string} word */
function escaped(word) {
  return quoted(word).slice(1, -1);
}

/** What has been typed of a word, and all that could stand there. @param {string} before @param {string} text @returns {[string, Choice[]]} */
function choices(before, text) {
  const { calls, string, consequence } = context(before);
  const call = calls.findLast(({ name }) => /^[A-Z]/.test(name));
  if (string >= 0) {
    const typed = before.slice(string);
    if (!call?.argument || !["Derived", "Propose"].includes(call.name)) {
      return [typed, strings(call, before, text).map((word) => ({ text: escaped(word), displayText: word }))];
    } else if (typed.split("'").length % 2 === 0) {
      const compared = /(?:`([^`]+)`|(\w+))\s*[=!]=\s*'[^']*$/.exec(typed);
      const values = column(compared?.[1] ?? compared?.[2] ?? "")?.values ?? [];
      return [
        typed.slice(typed.lastIndexOf("'") + 1),
        values.map((value) => ({ text: escaped(value), displayText: value })),
      ];
    }
    const word = typed.split("`").length % 2 ? (/[\w.]*$/.exec(typed)?.[0] ?? "") : typed.slice(typed.lastIndexOf("`"));
    return [word, [...columnNames(text).map(operand), ...FUNCTIONS].map((each) => ({ text: escaped(each) }))];
  }
  const word = /[\w$]*$/.exec(before)?.[0] ?? "";
  const lead = before.slice(0, before.length - word.length);
  const facts = (/** @type {string} */ opening, /** @type {string} */ rest) =>
    vocabulary.inserted.map(({ name, fields }) => ({
      text: `${opening}${name}(`,
      rest,
      displayText: `${name}(${fields.join(", ")})`,
    }));
  if (/\bnew\s+$/.test(lead)) return [word, facts("", ")")];
  if (consequence && !calls.length)
    return [word, [...facts("insert(new ", "));"), { text: "insert(new ", rest: ");", displayText: "insert" }]];
  const fields = vocabulary.matched.find(({ name }) => name === call?.name)?.fields;
  if (fields) return [word, [...fields, "contains", "matches"].map((field) => ({ text: field }))];
  return [
    word,
    consequence || calls.length
      ? []
      : vocabulary.matched.map(({ name }) => ({ text: `${name}(`, rest: ")", displayText: name })),
  ];
}

/** @param {CodeMirror.Editor} editor @returns {CodeMirror.Hints | null} */
export function complete(editor) {
  const to = editor.getCursor();
  if (editor.getTokenTypeAt(to) === "comment") return null;
  const upTo = editor.getRange({ line: 0, ch: 0 }, to);
  const rule = [...upTo.matchAll(/^\s*(?:rule\b|end\b.*)/gm)].at(-1);
  const before = upTo.slice(rule ? rule.index + rule[0].length : 0);
  const line = editor.getLine(to.line).slice(0, to.ch);
  /** @type {[string, Choice[]]} */
  const [typed, all] =
    rule?.[0].trim() === "rule"
      ? /^\s*when\b|"\s+when\b/m.test(before)
        ? choices(before, editor.getValue())
        : ["", []]
      : [line, [{ text: 'rule "', rest: '"\nwhen\nthen\n    \nend', displayText: "rule … end" }]];
  const wanted = typed.toLowerCase();
  const label = (/** @type {Choice} */ choice) => (choice.displayText ?? choice.text).toLowerCase();
  const starting = all.filter((choice) => label(choice).startsWith(wanted));
  const holding = all.filter(
    (choice) => choice.rest === undefined && wanted.length > 1 && label(choice).indexOf(wanted) > 0,
  );
  const found = [...starting, ...holding].slice(0, MOST_HINTS);
  if (found.length === 1 && found[0].text === typed) return null;
  const from = { line: to.line, ch: to.ch - typed.length };
  const list = found.map(({ text, displayText, rest = "" }) => ({
    text,
    displayText,
    hint() {
      const follows = editor.getLine(to.line).slice(to.ch);
      editor.replaceRange(text + (follows.startsWith("(") ? "" : rest), from, to, "complete");
      editor.setCursor(editor.posFromIndex(editor.indexFromPos(from) + text.length));
    },
  }));
  return { list, from, to };
}
