// The part that each column plays and the type that it is read as, kept in the options of learn.

import { changeOptions, column, option, setOption, store } from "./store.js";

/** Each is the option that gives it, and its label. @type {[string, string][]} */
export const ROLES = [
  ["", "Input"],
  ["--target", "Target"],
  ["--ignore", "Ignore"],
  ["--sequence", "Sequence of letters"],
  ["--time", "Order in time"],
  ["--group", "Group of rows"],
  ["--weight", "Weight of the row"],
  ["--count", "Count of equal rows"],
  ["--exposure", "Exposure"],
];

/** The command line may give several names in one value, and in any letter case. @param {string[]} values */
function names(values) {
  const spelt = (/** @type {string} */ name) =>
    column(name)?.name ??
    store.table?.columns.find((each) => each.name.toLowerCase() === name.trim().toLowerCase())?.name ??
    name;
  return values.flatMap((value) => (column(value) ? [value] : value.split(","))).map(spelt);
}

/** The role of each column that has one. */
export function roles() {
  const given = new Map(store.table?.target ? [[store.table.target, "--target"]] : []);
  for (const { name, aside } of store.table?.columns ?? []) {
    // A format may ignore a column by itself, as FASTA does its IDs.
    if (aside === "given to --ignore") given.set(name, "--ignore");
  }
  for (const [role] of ROLES) {
    for (const name of names(option(role))) given.set(name, role);
  }
  return given;
}

/** @param {string} name @param {string} role */
export function setRole(name, role) {
  return changeOptions((options) => {
    for (const [other] of ROLES.slice(1)) {
      setOption(
        options,
        other,
        names(options[other] ?? []).filter((each) => each !== name),
      );
    }
    if (role) options[role] = role === "--ignore" ? [...(options[role] ?? []), name] : [name];
    // These spoke of the last target.
    if (role === "--target") for (const stale of ["--task", "--threshold", "--loss"]) delete options[stale];
  });
}

/** @param {string[]} values */
function parsedTypes(values) {
  return new Map(
    values
      .flatMap((value) => value.split(/(?<==number|=date|=text),/))
      .map((setting) => [setting.slice(0, setting.lastIndexOf("=")), setting.slice(setting.lastIndexOf("=") + 1)]),
  );
}

/** The types that were set, by column. */
export function types() {
  return parsedTypes(option("--type"));
}

/** An empty type leaves it to the reader. @param {string} name @param {string} type */
export function setType(name, type) {
  return changeOptions((options) => {
    const all = parsedTypes(options["--type"] ?? []).set(name, type);
    setOption(
      options,
      "--type",
      [...all].filter(([, set]) => set).map((setting) => setting.join("=")),
    );
  });
}
