// What the server sends. The Java records of the same names, and `show --json` and `why --json`, define these.

interface Recipe {
  data: string[];
  options: Record<string, string[]>;
}
interface LearnOption {
  name: string;
  label: string;
  description: string;
  repeated: boolean;
  file: boolean;
}
interface Fact {
  name: string;
  fields: string[];
}
interface Vocabulary {
  folder: string;
  named: string[];
  mostUploadBytes: number;
  options: LearnOption[];
  exports: string[][];
  inserted: Fact[];
  matched: Fact[];
  settings: string[];
  opening: string[];
  builtIn: Record<string, string>;
}
interface Contents {
  tables: string[];
  rules: string[];
  complete: boolean;
}
interface Estimate {
  score: number;
  error: number;
  baseline: number;
  method: string;
  auc?: number;
  aucError?: number;
}
interface Summary {
  target: string;
  numeric: boolean;
  features: number;
  rules: number;
  estimate: Estimate | null;
}
interface Listed {
  number: number;
  time: string;
  recipe: Recipe;
  command: string;
  summary: Summary;
  changed: string[];
}
interface State {
  recipe: Recipe;
  version: string;
  command: string;
  fingerprints: Record<string, string>;
  rules: string[];
  edited: Record<string, boolean>;
  runs: Listed[];
  problems: string[];
}
interface ColumnSummary {
  name: string;
  type: string;
  aside: string | null;
  missing: number;
  distinct: number;
  values: string[];
  counts: number[];
  quartiles: number[];
}
interface TableSummary {
  rows: number;
  target: string | null;
  columns: ColumnSummary[];
  positions: string[];
  notes: string[];
  problem: string | null;
}
interface Activity {
  version: number;
  state: "idle" | "running" | "done" | "failed" | "cancelled";
  id?: number;
  kind?: "learn" | "why-not" | "price";
  share?: number;
  features?: string[];
  draft?: boolean;
  result?: number | string[];
  error?: string;
}
interface RulePlace {
  name: string;
  file: string;
  line: number;
}
interface Outcome {
  rule: RulePlace;
  firings: number;
  findings: string[];
}
interface Checked {
  outcomes?: Outcome[];
  mistake?: string;
  superseded?: boolean;
}
interface Feature {
  name: string;
  definition: string;
  level: string;
  method: string;
  columns: string[];
  members: string[][];
  share: number;
  stability?: number | null;
}
interface Judgement {
  subject: string;
  rule: RulePlace;
  verdict: string;
  evidence: string;
}
interface Listing {
  link: string;
  features: Feature[];
  expertRules: (RulePlace & { firings: number; findings: string[] })[];
  knowledge?: Judgement[];
}
interface Firing {
  id: number;
  rule: RulePlace;
  expert: boolean;
  bookkeeping: boolean;
  matched: string[];
  made: string[];
  parents: number[];
}
interface Lineage {
  feature: string;
  rule: RulePlace;
  firings: Firing[];
}
interface ModelView {
  report: string;
  listing: Listing;
  lineages: Lineage[];
  rules: { rule: RulePlace; text: string }[];
}
type Cell = number | string | null;
interface Field {
  name: string;
  type: string;
  values: string[];
  value: Cell;
}
interface RowSum {
  prediction: string | number;
  probabilities?: Record<string, number>;
  outputs: string[];
  base: number[];
  features: { name: string; definition: string; part: number[] }[];
  sum: number[];
}
interface RowParts {
  cells: Field[];
  before: RowSum;
  after: RowSum;
  words: string;
}
interface Price {
  rule: RulePlace;
  without: Summary | null;
  words: string;
}
interface Printed {
  text: string;
  notes: string;
}

/** What each call answers. */
interface Calls {
  vocabulary: Vocabulary;
  state: State;
  contents: Contents;
  choose: State;
  recipe: State;
  copy: State;
  read: { text: string; version: string };
  write: { version: string };
  warm: boolean;
  table: TableSummary;
  check: Checked;
  learn: number;
  cancel: boolean;
  activity: Activity;
  draft: ModelView;
  view: ModelView;
  row: RowParts;
  "why-not": number;
  price: number;
  prices: Price[] | null;
  rules: { path: string; text: string; expert: boolean }[];
  diff: Printed;
  model: Printed;
  export: Printed;
}
