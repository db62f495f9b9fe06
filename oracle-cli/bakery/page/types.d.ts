// What the server sends and takes.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type Path = (string | number)[];
export type Counts = Record<string, number>;
export type Severity = "error" | "warning" | "info";

export type Reference = { kind: "ref"; tables: string[]; by?: string | null; byKey?: boolean; parents?: boolean };
export type Type =
  | { kind: "bool" }
  | { kind: "text" }
  | { kind: "json" }
  | { kind: "number"; whole: boolean; min?: number; max?: number }
  | { kind: "enum"; values: string[] }
  | Reference
  | { kind: "element"; list: string; id: string; byKey: boolean; choices?: string[] }
  | { kind: "list"; of: Type; length?: number }
  | { kind: "map"; of: Type }
  | { kind: "message"; message: number };

export interface Field {
  name: string;
  type: Type;
  doc?: string;
  required?: boolean;
  optional?: boolean;
  min?: number | null;
  max?: number | null;
  reading?: string;
  oneof?: { name: string; doc: string; required: boolean } | null;
  /** For a list: the field that names each element, and the one that gives its chance. */
  id?: string | null;
  weight?: string | null;
}

/** A resolved value. It has one of `value`, `fields`, `items`, `absent` and `invalid`. */
export interface Shown {
  origin: { record: string | null; file: string; line: number; cell?: string } | null;
  value?: Json;
  fields?: Record<string, Shown>;
  items?: Shown[];
  absent?: true;
  invalid?: true;
  target?: [table: string, id: string];
}

export interface Content {
  tables: { name: string; count: number; abstracts: number; message: number }[];
  messages: { fields: Field[]; isVector: boolean }[];
  registryMessage: number;
  componentsMessage: number;
  registry: Shown;
  collisions: Record<string, number[]> | null;
  routes: { category: string | null; folder: string; types: string[] | null }[];
  tagColors: Record<string, string>;
  categories: Counts;
  tags: Counts;
  labels: Counts;
  components: Counts;
  unregistered: number | null;
  groups: string[];
  hasOverlay: boolean;
  /** The source language comes first. */
  locales: string[];
}

export interface Overview {
  revision: number;
  counts: Record<Severity, number>;
  content: Content | null;
}

export interface Row {
  id: string;
  title: string;
  abstract: boolean;
  variant: boolean;
  cells: Record<string, Json>;
}

export interface Kin {
  id: string;
  title: string;
  abstract: boolean;
  parents: string[];
}

export interface Step {
  operators: string | null;
  value: Json;
  file: string | null;
  line: number | null;
}

export interface Detail {
  /** The localized texts that it writes, by path and locale. */
  texts: Record<string, Record<string, string>>;
  computed: { path: string; steps: Step[] }[];
  table: string;
  id: string;
  title: string;
  abstract: boolean;
  editable: boolean;
  file: string | null;
  line: number | null;
  message: number;
  value: Shown;
  ancestry: Kin[];
  heirs: Kin[];
  heirCount: number;
  referrers: { table: string; id: string; via: string; draft: boolean }[];
  removedTags: string[];
  referrerCount: number;
  variants: { id: string; title: string; value: Shown }[];
  prose: string | null;
  hasThumbnail: boolean;
  /** Whether it can hold elements that name each other, as a dialogue does. */
  hasGraph: boolean;
  /** The file of an overlay that is laid over it. */
  overlayFile: string | null;
}

export interface Column {
  /** As in `components.Health.max`. The column of ids has an empty key. */
  key: string;
  type: Type;
  doc?: string;
  /** Whether a grid starts with it. */
  usual?: boolean;
  title?: boolean;
  unique?: boolean;
  required?: boolean;
  /** For a unique number, one that is free. */
  next?: string | null;
  plots?: boolean;
  /** Whether it is one number of a vector or a map, which has a column too. */
  part?: boolean;
}

export interface Cell {
  text: string;
  origin: "own" | "computed" | "inherited" | "default" | "invalid";
  /** The ancestor that gives it, or that gives what its operators work on. */
  from?: string;
  file?: string;
  /** Its place in a sheet, as in `prices!B4`. */
  cell?: string | null;
  /** Its text without the overlay, if that differs. */
  below?: string;
}

export type OverlayChange = "added" | "changed" | "follows";

export interface GridRow {
  id: string;
  abstract: boolean;
  editable: boolean;
  change: OverlayChange | null;
  cells: Cell[];
}

/** A cell's new text. `was` is what it showed, or null if that is not known. */
export interface Entry {
  id: string;
  column: string;
  text: string;
  was: string | null;
  /** Whether the cell has no value of its own, so that the same text may yet be a change. */
  follows?: boolean;
}

/** What the server makes of an entry. */
export interface Reading {
  now: string | null;
  text: string | null;
  same: boolean;
  problem: string | null;
  conflict: boolean;
  /** The arm of a oneof that the record would lose. */
  displaces?: string;
}

export interface Graph {
  /** The fields that have references. A dot stands for the elements of one record. */
  choices: string[];
  via: string | null;
  /** Whether a record needs those that it names. */
  needs: boolean;
  focus: string | null;
  nodes: { id: string; title: string; table: string | null }[];
  edges: [from: number, to: number, label: string][];
  more: number;
}

export interface Diagnostic {
  severity: Severity;
  code: string;
  message: string;
  help: string | null;
  file: string | null;
  line: number | null;
  related: { file: string; line: number; message: string }[];
}

export interface Problem extends Diagnostic {
  record: [table: string, id: string] | null;
  editable: boolean;
  fix: string | null;
  excerpt: [before: string, own: string, after: string] | null;
}

export interface Part {
  prefab: string;
  parent: number | null;
  point: string;
  position: number[];
  rotation: number[];
  scale: number[];
}

export interface Profile {
  bands: [level: string, start: number][];
  lod: { shadowMode: string; qualityPreset: string; shadowCullDistance?: number };
}

export interface Placement {
  prefab: string;
  name: string;
  x: number;
  y: number;
  width: number;
  height: number;
  rotation: number;
  components: Record<string, Json>;
}

export interface ImportReport extends Record<"kept" | "unmatched" | "limits", string[]> {
  files: { file: string; isNew: boolean; diff: string }[];
  warnings: Diagnostic[];
  errors: Diagnostic[];
  revision: number;
}

export type Values = [key: string, value: Json][];
export type Action = { set: Json } | { add: Json } | "revert" | "remove";
export type Change =
  | { op: "value" | "translation"; record: [table: string, id: string] | null; path: Path; action: Action; was?: Json }
  | { op: "create"; table: string; id: string; values: Values }
  | { op: "new"; table: string; id: string; cells: string[][] }
  | { op: "duplicate"; table: string; from: string; id: string; cells: string[][] }
  | { op: "delete"; table: string; id: string }
  | { op: "deleteTag"; id: string }
  | { op: "source"; file: string; text: string; was: string }
  | { op: "fix"; diagnostic: number };

/** Somebody else changed the same value, or the same lines. `was` is the record or the text as it is now. */
export type Conflict =
  | { theirs: Json; was: Json; path: Path }
  | { merged: { mine: string; theirs: string; clashes: { mine: string; theirs: string }[] }; was: string };

export interface SaveReport {
  before: number;
  after: number;
  /** What a change of one value made of it. */
  value: Json;
  /** Those that a repair brought to light. */
  errors: Diagnostic[];
}

export interface RenameReport extends SaveReport {
  /** False if nothing was written, since the designer has yet to see what is left. */
  done: boolean;
  left: { place: string; advice: string }[];
}

export interface StepReport {
  name: string | null;
  passedOver: { name: string; message: string; diagnostics: Diagnostic[] }[];
}

/** What each route answers. */
export interface Views {
  overview: Overview;
  history: Record<"undo" | "redo", string | null>;
  list: { total: number; abstracts: number; rows: Row[] };
  columns: { columns: Column[]; idParts: string[]; single: boolean };
  grid: { revision: number; total: number; abstracts: number; position: number | null; rows: GridRow[] };
  plot: { ids: string[]; xs: number[]; ys: number[]; lacking: number };
  graph: Graph;
  overlays: { declared: string[]; started: string[] };
  changes: {
    table: string;
    count: number;
    records: {
      id: string;
      title: string;
      change: OverlayChange;
      cells: Record<"column" | "below" | "text", string>[];
    }[];
  }[];
  choices: [value: string, title: string][];
  record: Detail;
  exported: { placements?: Placement[] };
  source: string;
  problems: Problem[];
  scan: {
    registered: string[];
    missing: string[];
    unregistered: { path: string; id: string; values: Values }[];
  } | null;
  lods: { count: number; prefabs: string[]; profiles: Profile[] }[];
  plan: { parts: Part[]; leftOut: { prefab: string; needs: string | null }[]; conditions: string[] };
  exports: [name: string, size: number][];
  languages: {
    coverage: ({ locale: string } & Record<"texts" | "missing" | "words", number>)[];
    lacking: { table: string; id: string; path: string; source: string; locales: string[] }[];
  };
  news: number;
}

export type Params = Record<string, string | number | boolean | null | undefined>;

export interface Route {
  tab: string;
  id: string;
  params: Record<string, string>;
}

/** Whose values a form edits. `record` is null for the registry. */
export interface Subject {
  content: Content;
  record: [table: string, id: string] | null;
  editable: boolean;
  /** Its values as the designer knows them. The server merges a change with what others have made of them. */
  was: Json;
  /** With this, its values are the record's translations. */
  op?: "translation";
}

/** One field of one record. */
export interface Target {
  subject: Subject;
  path: Path;
}
