// Features: the model at a glance, and each feature with its pictures and its lineage.

import { byId, empty, fill, h, problem } from "./dom.js";
import { lineageGraph } from "./lineage.js";
import { offerKnowledge } from "./offers.js";
import { card, overview } from "./report.js";
import { featuresOf, route, runsOfTable, store, whileOpen } from "./store.js";
import { count, percent } from "./words.js";

const list = h("nav", { class: "list", "aria-label": "Features" });
const detail = h("div", { id: "feature" });
const whole = h("div", { class: "split" }, h("aside", {}, list), detail);

/** What is on the screen, so that news of progress redraws nothing. @type {unknown[]} */
let drawn = [];

/** What stands in for a page that needs a model. */
export function noModel() {
  if (store.modelProblem) return empty("This run cannot be shown", problem(store.modelProblem));
  if (runsOfTable().length) return empty("Opening the model…");
  return store.state.recipe.data.length
    ? empty(
        "No model yet",
        h(
          "p",
          {},
          "Press Learn. You need no knowledge to begin with, and can add yours once you see what lamina finds.",
        ),
      )
    : empty("No data yet", h("p", {}, h("a", { href: "#data" }, "Choose a table"), ", and then press Learn."));
}

/** @param {string[]} features */
function searching(features) {
  return empty(
    "Searching…",
    h(
      "p",
      {},
      features.length
        ? `${count(features.length, "feature")} accepted so far. A later round may replace some.`
        : "Features appear here as they are accepted.",
    ),
    h(
      "ol",
      { id: "accepted" },
      features.map((words) => h("li", {}, words)),
    ),
  );
}

/** @param {Feature} feature @param {boolean} chosen */
function entry({ name, definition, share }, chosen) {
  return h(
    "a",
    { id: `feature-${name}`, href: `#features/${name}`, "aria-current": chosen && "true", title: definition },
    h("b", {}, name),
    h("span", { class: "definition" }, definition),
    h("span", { class: "share" }, share < 0.005 ? "<1%" : percent(share)),
  );
}

/** @param {ModelView} view @param {Feature} feature */
function about(view, feature) {
  const lineage = view.lineages.find((each) => each.feature === feature.name);
  return [
    h(
      "div",
      { class: "row actions" },
      h("button", { id: "know-feature", onclick: () => offerKnowledge(feature.columns, feature) }, "Add knowledge"),
      h("button", { id: "veto-feature", onclick: () => offerKnowledge(feature.columns, feature, "veto") }, "Veto"),
    ),
    card(view, feature),
    h("h3", {}, "How it was made"),
    h(
      "p",
      { class: "quiet" },
      "Each box is a rule that fired. An arrow leads to a rule that used its facts. Choose one to read it.",
    ),
    ...(lineage ? lineageGraph(view, lineage, feature.level) : []),
  ];
}

function draw() {
  const page = byId("page-features");
  const { activity, model } = store;
  const seeking = activity.state === "running" && activity.kind === "learn" && !(activity.draft && model?.run === null);
  const name = route().rest[0];
  const now = seeking
    ? [JSON.stringify(activity.features ?? [])]
    : model
      ? [model.view, name]
      : [store.state, store.modelProblem, null];
  if (now.length === drawn.length && now.every((part, at) => part === drawn[at])) return;
  const turned = drawn[1] !== name;
  drawn = now;
  if (seeking) return fill(page, searching(activity.features ?? []));
  if (!model) return fill(page, noModel());
  const features = featuresOf(model.view);
  const feature = features.find((each) => each.name === name);
  if (!whole.isConnected) fill(page, whole);
  fill(
    list,
    h(
      "a",
      { id: "overview", href: "#features", "aria-current": !feature && "true" },
      h("span", { class: "definition" }, "The whole model"),
      h("small", {}, "share of the gain"),
    ),
    features.map((each) => entry(each, each === feature)),
  );
  fill(detail, feature ? about(model.view, feature) : overview(model.view));
  if (turned) detail.scrollTop = 0;
}

whileOpen("features", ["state", "model", "activity"], draw);
