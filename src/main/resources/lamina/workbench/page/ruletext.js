// The usual pieces of knowledge as rules, written as the manual writes them.

/** @typedef {{name: string, when?: string[], then: string[]}} Rule */

/** A veto lists so many columns at most. */
export const MOST_LISTED = 12;

/** A string literal. @param {string} text */
export function quoted(text) {
  return JSON.stringify(text);
}

/** A column in an expression. @param {string} name */
export function operand(name) {
  return /^[A-Za-z_]\w*$/.test(name) ? name : `\`${name}\``;
}

/** @param {string} type @param {string[]} parts each already in the language of rules */
function fact(type, ...parts) {
  return `insert(new ${type}(${parts.join(", ")}));`;
}

/** @param {string} name @returns {Rule} */
export function forbid(name) {
  return { name: `Nothing may read ${name}`, then: [fact("Forbid", quoted(name))] };
}

/** @param {string} name @returns {Rule} */
export function prefer(name) {
  return { name: `${name} is relevant`, then: [fact("Prefer", quoted(name))] };
}

/** @param {string} name @returns {Rule} */
export function positive(name) {
  return { name: `${name} is always above 0`, then: [fact("Positive", quoted(name))] };
}

/** @param {string} pattern @returns {Rule} */
export function motif(pattern) {
  return { name: `The motif ${pattern} matters`, then: [fact("Motif", quoted(pattern), quoted(pattern))] };
}

/** @param {"Rising" | "Falling"} way @param {string} name @param {string} outcome @param {string[]} order of a text's values @returns {Rule} */
export function direction(way, name, outcome, order) {
  return {
    name: `${outcome} never ${way === "Rising" ? "falls" : "rises"} as ${name} grows`,
    then: [
      ...(order.length ? [fact("Order", quoted(name), `[${order.map(quoted).join(", ")}]`)] : []),
      fact(way, quoted(name), quoted(outcome)),
    ],
  };
}

/** @param {string} name @param {string} other @returns {Rule} */
export function apart(name, other) {
  return { name: `Keep ${name} and ${other} apart`, then: [fact("Apart", quoted(name), quoted(other))] };
}

/** @param {string} name @param {string} other @returns {Rule} */
export function together(name, other) {
  return {
    name: `${name} and ${other} interact`,
    then: [name, other].map((each) => fact("Together", quoted(`${name} with ${other}`), quoted(each))),
  };
}

/** @param {string} name @param {number[]} thresholds @returns {Rule} */
export function cuts(name, thresholds) {
  const listed = thresholds
    .map((number) => (Number.isInteger(number) && Math.abs(number) > 2e9 ? number.toExponential() : number))
    .join(", ");
  return { name: `Cut ${name} only at ${listed}`, then: [fact("Cuts", quoted(name), `[${listed}]`)] };
}

/** @param {string} name @param {string} other @returns {Rule} */
export function ratio(name, other) {
  return {
    name: `What matters is ${name} per ${other}`,
    then: [fact("Derived", quoted(`${name} per ${other}`), quoted(`${operand(name)} / ${operand(other)}`))],
  };
}

/** @param {string} name @param {string[]} tests @param {string} reason @returns {Rule} */
function veto(name, tests, reason) {
  return {
    name,
    when: [`$c : Candidate(${tests.join(tests.length > 3 ? ",\n        " : ", ")})`],
    then: [fact("Veto", "$c", quoted(reason))],
  };
}

/** @param {string} name @param {string} reason */
export function vetoCombinations(name, reason) {
  return veto(
    `${name} is never combined with anything`,
    [`columns contains ${quoted(name)}`, "columns.size > 1"],
    reason || `${name} may only count on its own`,
  );
}

/** Refuses what reads a feature's columns and no others; with many columns, whatever has its size. @param {Feature} feature @param {string} reason */
export function vetoFeature({ columns, members }, reason) {
  const size = `columns.size == ${columns.length}`;
  return columns.length > MOST_LISTED
    ? veto(
        `No feature of ${members.length} members on ${columns.length} columns`,
        [size, `memberCount == ${members.length}`],
        reason || "it makes no sense",
      )
    : veto(
        `No feature on just ${columns.length > 3 ? `${columns.slice(0, 3).join(", ")} and ${columns.length - 3} more` : columns.join(" and ")}`,
        [size, ...columns.map((name) => `columns contains ${quoted(name)}`)],
        reason || "it makes no sense",
      );
}

/** The rule's text, under a name that the file does not have yet. @param {Rule} rule @param {string} file */
export function written({ name, when = [], then }, file) {
  const plain = name.replaceAll('"', "'").replace(/[\\\p{Cc}]/gu, " ");
  let unique = plain;
  for (let number = 2; file.includes(`rule "${unique}"`); number++) unique = `${plain} (${number})`;
  const indented = (/** @type {string[]} */ lines) => lines.map((line) => `    ${line}\n`).join("");
  return `rule "${unique}"\nwhen\n${indented(when)}then\n${indented(then)}end\n`;
}
