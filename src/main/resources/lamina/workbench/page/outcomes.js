// What each of the expert's rules did in the run on show, and the data's verdict on it.

import { documents, editorLink, pathOf } from "./documents.js";
import { h } from "./dom.js";
import { store } from "./store.js";
import { count } from "./words.js";

/** A sign beside each word, so that colour only repeats it. */
const SIGNS = /** @type {Record<string, string>} */ ({ adds: "✓", explained: "=", none: "○", contradicted: "✕" });

/** What the run says of a rule, if it had the rule as it now stands. @param {RulePlace} rule */
function inRun(rule) {
  const view = store.model?.view;
  const learned = view?.rules.find((known) => known.rule.name === rule.name)?.text;
  const text = documents.get(pathOf(rule.file) ?? "")?.doc.getValue();
  if (!view || !learned || (text !== undefined && !text.includes(learned))) return null;
  const outcome = view.listing.expertRules.find(({ name }) => name === rule.name);
  return (
    outcome && { ...outcome, verdicts: view.listing.knowledge?.filter((piece) => piece.rule.name === rule.name) ?? [] }
  );
}

/** @param {Outcome} checked */
function item({ rule, firings, findings }) {
  const ran = inRun(rule);
  const path = pathOf(rule.file);
  const verdicts = [...new Set(ran?.verdicts.map(({ verdict }) => verdict))];
  const run = store.model?.run ? `run ${store.model.run}` : "this run";
  return h(
    "li",
    {},
    path ? h("a", { href: editorLink(path, rule.line) }, rule.name) : rule.name,
    verdicts.map((verdict) => h("span", { class: `verdict ${verdict}` }, `${SIGNS[verdict] ?? ""} ${verdict}`)),
    h(
      "small",
      {},
      ran
        ? `${ran.firings ? `Fired ${count(ran.firings, "time")}` : "Never fired"} in ${run}`
        : `Not learned with yet. ${firings ? "It says:" : "It has not fired before the search."}`,
    ),
    h(
      "ul",
      {},
      (ran?.findings ?? findings).map((finding) => h("li", {}, finding)),
    ),
  );
}

/** @param {Outcome[]} outcomes of the last check that found no mistake */
export function outcomeList(outcomes) {
  return outcomes.length
    ? h("ul", { id: "outcomes" }, outcomes.map(item))
    : h(
        "div",
        { class: "quiet" },
        h(
          "p",
          {},
          "You have no rules yet. The easiest start is “Add knowledge” beside a column under ",
          h("a", { href: "#data" }, "Data"),
          ", or beside a ",
          h("a", { href: "#features" }, "feature"),
          ".",
        ),
        h("p", {}, "Or write one. A rule says when it applies, and what is then known:"),
        h("pre", {}, 'rule "Sex must not count"\nwhen\nthen\n    insert(new Forbid("sex"));\nend'),
      );
}
