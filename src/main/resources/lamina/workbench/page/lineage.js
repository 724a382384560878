// A feature's lineage as a graph: a box for each rule that fired, in a lane for each level.

import { editorLink, pathOf } from "./documents.js";
import { fill, h, svg } from "./dom.js";
import { vocabulary } from "./store.js";
import { count } from "./words.js";

/** The lanes from left to right, each with the phases whose rules stand in it. Every other phase is in the last. */
const LANES = [
  { title: "Your rules", phases: [""] },
  { title: "Opening", phases: vocabulary.opening },
  { title: "1 Patterns", phases: ["cluster"], level: "pattern" },
  { title: "2 Classes", phases: ["overlay", "merge"], level: "class" },
  { title: "3 Groups", phases: ["closure"], level: "group" },
  { title: "Refinement", phases: ["refine"] },
  { title: "Relations", phases: ["projection"] },
  { title: "Formulas", phases: ["hierarchy"] },
  { title: "Selection", phases: [] },
];
const SHOWN_FIRINGS = 20;

/** @typedef {{rule: RulePlace, text: string, lane: number, firings: Firing[], box: HTMLButtonElement}} Step */

/** The rule that formed the feature stands at its level, even if it fired among the proposals. @param {ModelView} view @param {Lineage} lineage @param {string} level */
function stepsOf(view, lineage, level) {
  /** @type {Map<string, Step>} */
  const steps = new Map();
  for (const firing of lineage.firings) {
    const { rule } = firing;
    const text = view.rules.find((known) => known.rule.name === rule.name)?.text ?? "";
    const phase = firing.expert ? "" : (/agenda-group\s+"([^"]+)"/.exec(text)?.[1] ?? "select");
    const own = LANES.findIndex(({ phases }) => phases.includes(phase));
    const formed =
      rule.name === lineage.rule.name
        ? LANES.findIndex((each) => each.level === (level === "derived" ? "pattern" : level))
        : -1;
    const lane = [own, formed].find((at) => at >= 0) ?? LANES.length - 1;
    const step = steps.get(rule.name) ?? {
      rule,
      text,
      lane,
      firings: [],
      box: h("button", { class: firing.bookkeeping ? "step routine" : "step" }),
    };
    step.firings.push(firing);
    steps.set(rule.name, step);
  }
  return [...steps.values()];
}

/** An arrow from a step to one that used its facts. @param {Step} from @param {Step} to */
function arrow(from, to) {
  const [a, b] = [from.box, to.box].map((box) => ({
    left: box.offsetLeft,
    right: box.offsetLeft + box.offsetWidth,
    top: box.offsetTop,
    bottom: box.offsetTop + box.offsetHeight,
    middle: box.offsetTop + box.offsetHeight / 2,
  }));
  if (from.box.nextElementSibling === to.box) return `M${(a.left + a.right) / 2} ${a.bottom}V${b.top}`;
  if (from.lane === to.lane)
    return `M${a.left} ${a.middle}C${a.left - 20} ${a.middle} ${b.left - 20} ${b.middle} ${b.left} ${b.middle}`;
  const [start, end] = from.lane < to.lane ? [a.right, b.left] : [a.left, b.right];
  const bend = Math.sign(end - start) * 22;
  return `M${start} ${a.middle}H${end - 1.3 * bend}C${end - 0.4 * bend} ${a.middle} ${end - 1.3 * bend} ${b.middle} ${end} ${b.middle}`;
}

/** Where the editor has a rule now. A built-in one is shown from the original. @param {RulePlace} rule */
function linkTo({ file, line }) {
  const path = pathOf(file);
  const original = file.replace(/^rules\//, "");
  if (path) return editorLink(path, line);
  return Object.hasOwn(vocabulary.builtIn, original) ? editorLink(`:${original}`, line) : "";
}

/** @param {Step} step */
function details({ rule, text, firings }) {
  const link = linkTo(rule);
  return [
    h(
      "div",
      {},
      h("h4", {}, `${rule.file}, line ${rule.line} `, link && h("a", { id: "open-rule", href: link }, "Open the file")),
      h(
        "pre",
        { class: "numbered" },
        text.split("\n").map((line, at) => h(at ? "span" : "mark", { "data-line": rule.line + at }, `${line}\n`)),
      ),
    ),
    h(
      "div",
      {},
      h("h4", {}, `It fired ${count(firings.length, "time")} for this feature`),
      h(
        "dl",
        {},
        firings
          .slice(0, SHOWN_FIRINGS)
          .flatMap(({ made, matched }) => [
            h("dt", {}, made.length ? `Made ${made.join("; ")}` : "Fired"),
            ...matched.map((fact) => h("dd", {}, `from ${fact}`)),
          ]),
      ),
      firings.length > SHOWN_FIRINGS &&
        h("p", { class: "quiet" }, `These are the first ${SHOWN_FIRINGS}. lamina why lists them all.`),
    ),
  ];
}

/** @param {ModelView} view @param {Lineage} lineage @param {string} featureLevel */
export function lineageGraph(view, lineage, featureLevel) {
  const steps = stepsOf(view, lineage, featureLevel);
  const byFiring = new Map(steps.flatMap((step) => step.firings.map(({ id }) => [id, step])));
  const sources = (/** @type {Step} */ step) =>
    [...new Set(step.firings.flatMap(({ parents }) => parents.flatMap((id) => byFiring.get(id) ?? [])))].filter(
      (source) => source !== step,
    );
  const panel = h("div", { class: "fired", id: "fired" });
  const choose = (/** @type {Step} */ chosen) => {
    for (const step of steps) step.box.ariaPressed = String(step === chosen);
    fill(panel, details(chosen));
  };
  for (const step of steps) {
    const after = sources(step).map(({ rule }) => rule.name);
    fill(
      step.box,
      step.rule.name,
      step.firings.length > 1 && h("small", {}, ` ×${step.firings.length}`),
      after.length > 0 && h("span", { class: "unseen" }, `, after: ${after.join("; ")}`),
    );
    step.box.addEventListener("click", () => choose(step));
  }
  const arrows = svg("g");
  const head = svg(
    "marker",
    { id: "head", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto" },
    svg("path", { d: "M0 0L8 4L0 8z" }),
  );
  const graph = h(
    "div",
    { class: "graph", id: "lineage" },
    svg("svg", { "aria-hidden": "true" }, head, arrows),
    LANES.map(({ title, level }, lane) => {
      const boxes = steps.filter((step) => step.lane === lane).map(({ box }) => box);
      return (
        (boxes.length > 0 || level) &&
        h(
          "div",
          { class: boxes.length ? "lane" : "lane idle", role: "group", "aria-label": title },
          h("h4", {}, title),
          boxes.length ? boxes : h("small", {}, "not needed"),
        )
      );
    }),
  );
  new ResizeObserver(() =>
    fill(
      arrows,
      steps.flatMap((step) =>
        sources(step).map((source) => svg("path", { d: arrow(source, step), "marker-end": "url(#head)" })),
      ),
    ),
  ).observe(graph);
  const formed = steps.find(({ rule }) => rule.name === lineage.rule.name) ?? steps[0];
  if (formed) choose(formed);
  return [graph, panel];
}
