// What the generated schemas are made of. Each part reads a value as the compiler does, once
// Astro's YAML parser has typed it.

import { z } from "astro/zod";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** What `reference()` gives, and `getEntry()` takes. */
export interface Link<Collection extends string> {
  collection: Collection;
  id: string;
}

type Shape = Record<string, z.ZodType>;

/** Names match whatever their case, `_`, `-` and spaces. */
function fold(name: string): string {
  return name.replace(/[-_ ]/g, "").toLowerCase();
}

/** Finds a name by one of its spellings: exactly, or else folded if that leaves no doubt. */
function finder(names: [name: string, spellings: string[]][]): (typed: string) => string | undefined {
  const [exact, folded] = [new Map<string, string>(), new Map<string, string | undefined>()];
  for (const [name, spellings] of names) {
    for (const spelling of spellings) {
      exact.set(spelling, name);
      const key = fold(spelling);
      if (!isNegative(spelling)) folded.set(key, folded.has(key) && folded.get(key) !== name ? undefined : name);
    }
  }
  return (typed) => exact.get(typed) ?? (isNegative(typed) ? undefined : folded.get(fold(typed)));
}

function isNegative(text: string): boolean {
  return /^-\d+$/.test(text);
}

function asText(value: unknown): unknown {
  if (value instanceof Date) return value.toISOString().replace("T00:00:00.000Z", "");
  return typeof value === "number" || typeof value === "boolean" ? String(value) : value;
}

function asNumber(value: unknown): unknown {
  if (typeof value !== "string" || value.trim() === "") return value;
  const [, sign, digits = ""] = /^([-+]?)(.*)$/s.exec(value.trim()) ?? [];
  if (/^\.?nan$/i.test(digits)) return NaN;
  const magnitude = /^\.?inf$/i.test(digits) ? Infinity : Number(digits);
  return magnitude >= 0 && digits !== "" ? (sign === "-" ? -magnitude : magnitude) : value;
}

export const text = z.preprocess(asText, z.string());

export const flag = z.preprocess((value) => {
  if (typeof value !== "string") return value;
  return /^\s*(true|yes|on)\s*$/i.test(value) || (/^\s*(false|no|off)\s*$/i.test(value) ? false : value);
}, z.boolean());

// z.number() refuses the infinities and NaN, which a float may be.
const number = z.custom<number>((value) => typeof value === "number", "Expected a number");

export const json: z.ZodType<Json> = z.preprocess(
  (value) => (value instanceof Date ? asText(value) : value),
  z.lazy(() => z.union([z.string(), z.boolean(), z.null(), number, z.array(json), z.record(z.string(), json)])),
);

export function real(min = -Infinity, max = Infinity): z.ZodType<number> {
  const isInRange = (value: number) => (min === -Infinity || value >= min) && (max === Infinity || value <= max);
  const bounds = [min === -Infinity ? [] : `at least ${min}`, max === Infinity ? [] : `at most ${max}`].flat();
  return z.preprocess(asNumber, number.refine(isInRange, `Expected ${bounds.join(" and ")}`));
}

export function whole(min: number, max: number): z.ZodType<number> {
  return z.preprocess(asNumber, z.number().min(min).max(max).refine(Number.isInteger, "Expected a whole number"));
}

/** A whole number that stays text where it is quoted and JavaScript would round it. */
export function wide(min: number, max: number): z.ZodType<number | string> {
  const isInexact = (digits: string) => /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits));
  const inexact = z.string().refine((digits) => isInexact(digits) && Number(digits) >= min && Number(digits) <= max, {
    error: `Expected a whole number from ${min} to ${max}`,
  });
  return z.union([inexact, whole(min, max)]);
}

export function pattern(noun: string, regex: string, takesDigits: boolean): z.ZodType<string> {
  const matching = text.refine((value) => new RegExp(regex).test(value), `Expected ${noun}`);
  return takesDigits ? z.union([z.number().min(0).transform(String), matching]) : matching;
}

/** Gives the name that the exports have, for any of its spellings. */
export function words<const Name extends string>(names: [Name, string[]][], takesPath = false): z.ZodType<Name> {
  const find = finder(names);
  return z.preprocess(
    (value) => {
      const typed = asText(value);
      return typeof typed === "string" ? (find(typed.trim().replace(takesPath ? /^.*[.:]/ : "", "")) ?? typed) : typed;
    },
    z.enum(names.map(([name]) => name)),
  );
}

function isBlank(value: unknown): boolean {
  return typeof value === "string" && value.trim() === "";
}

/** Takes empty text, which is how a form saves a field that was left empty, as null. */
export function blank<T>(value: z.ZodType<T>): z.ZodType<T | null> {
  return z.preprocess((written) => (isBlank(written) ? null : written), value.nullable());
}

/** Takes operators as null: the resolved value is in the table's own collection. */
function operators<T>(value: z.ZodType<T>, operands: Shape): z.ZodType<T | null> {
  const mapping = z.strictObject(operands).partial();
  return z.preprocess((written, context) => {
    if (typeof written !== "object" || written === null || !Object.keys(operands).some((key) => key in written)) {
      return written;
    }
    for (const issue of mapping.safeParse(written).error?.issues ?? []) context.addIssue({ ...issue });
    return null;
  }, value.nullable());
}

export function numberOperators<T>(value: z.ZodType<T>): z.ZodType<T | null> {
  return operators(value, { $mul: real(), $add: real() });
}

export function listOperators<T>(value: z.ZodType<T>): z.ZodType<T | null> {
  return operators(value, { $remove: value, $add: value });
}

/** In `$remove`, an id may stand for its element. */
export function listOperatorsWithIds<T>(value: z.ZodType<T>): z.ZodType<T | null> {
  const withoutIds = (written: unknown): unknown => [written].flat().filter((one) => typeof one === "object");
  return operators(value, { $remove: z.preprocess(withoutIds, value), $patch: value, $add: value });
}

/** An element of a list, in which an arm with no fields is set by its name: `- cleanse` or `- cleanse:`. */
export function bareArms<T>(element: z.ZodType<T>, names: string[]): z.ZodType<T> {
  const find = finder(names.map((name) => [name, [name]]));
  return z.preprocess((written) => {
    const entries = typeof written === "string" ? [[written, null] as const] : Object.entries(written ?? {});
    const [[key, value] = ["", undefined], ...others] = entries;
    return find(key) !== undefined && value === null && others.length === 0 ? { [key]: {} } : written;
  }, element);
}

/** A list, or one element alone. */
export function list<T>(element: z.ZodType<T>, dropsBlanks = false): z.ZodType<T[]> {
  const isElement = (one: unknown) => (one !== null || element === json) && !(dropsBlanks && isBlank(one));
  return z.preprocess((value) => (Array.isArray(value) ? value.filter(isElement) : [value]), z.array(element));
}

export function array<T>(element: z.ZodType<T>, length: number): z.ZodType<(T | null)[]> {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(element.nullable()).length(length));
}

/** Its keys stay as written. */
export function map<T>(key: z.ZodType, value: z.ZodType<T>): z.ZodType<Record<string, T | null>> {
  const name = z.string().refine((written) => key.safeParse(written).success);
  return z.record(name, value.nullable());
}

/** Empty text names no record. */
export function link<T>(reference: z.ZodType<T, string>): z.ZodType<T | null> {
  return z.preprocess((value) => (value === "" ? null : asText(value)), reference.nullable());
}

/** The ids of one table's records, by what a reference may call them. */
export interface Names<Collection extends string> {
  collection: Collection;
  ids: ReadonlyMap<string, string>;
}

export function names<Collection extends string>(collection: Collection, ids: [string, string][]): Names<Collection> {
  return { collection, ids: new Map(ids) };
}

/** A reference that `reference()` cannot follow: by key or field, weak, or to several tables. What dangles stays. */
export function lookup<Name extends string | number, Collection extends string>(
  name: z.ZodType<Name>,
  tables: Names<Collection>[],
): z.ZodType<Link<Collection> | Name> {
  return name.transform((written) => {
    for (const { collection, ids } of tables) {
      const id = ids.get(String(written));
      if (id !== undefined) return { collection, id };
    }
    return written;
  });
}

/** A lookup that has to lead somewhere. Zero or empty text, if no record has it, is no reference. */
export function strong<Collection extends string>(
  found: z.ZodType<Link<Collection> | string | number>,
): z.ZodType<Link<Collection> | null> {
  return found.transform((value, context) => {
    if (typeof value === "object") return value;
    if (value !== "" && String(value) !== "0") {
      context.addIssue(`No record is called ${JSON.stringify(value)}. If it is new, run \`oracle export astro\``);
    }
    return null;
  });
}

/** Zod takes what every object inherits, such as `constructor`, for a value. */
function own<S extends Shape>(shape: S): S {
  const written = (value: unknown) => (typeof value === "function" ? undefined : value);
  const fields = Object.entries(shape).map(([key, field]) => [key, key in {} ? z.preprocess(written, field) : field]);
  return Object.fromEntries(fields) as S;
}

/** A message of the resolved data. */
export function exported<S extends Shape>(shape: S): z.ZodObject<S, z.core.$strict> {
  return z.strictObject(own(shape));
}

function fnv1a(name: string): bigint {
  const step = (hash: bigint, byte: number) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return new TextEncoder().encode(name).reduce(step, 0xcbf29ce484222325n);
}

interface Options {
  /** More names for the shape's keys. */
  synonyms?: [key: string, others: string[]][];
  /** Keys of which one at most may be set. */
  oneofs?: string[][];
  /** The site's keys, which are kept as they are. */
  foreign?: string[];
  /** The hashes of other groups' keys, which are dropped. Their names stay out of this export. */
  hidden?: bigint[];
  /** What becomes of any other key. By default it is refused. */
  unknown?: "drop" | "keep";
}

/**
 * A message as authors write it. Starlight merges only a true ZodObject into its own schema, so other
 * spellings are moved to their keys in a check, and not in a step before.
 */
export function message<S extends Shape>(shape: S, options: Options = {}): z.ZodObject<S> {
  const [fields, synonyms] = [new Map(Object.entries(shape)), new Map(options.synonyms)];
  const find = finder([...fields.keys()].map((key) => [key, [key, ...(synonyms.get(key) ?? [])]]));
  const foreign = new Set(options.foreign?.map(fold));
  const object = z.looseObject<Shape>(own(shape)).superRefine((value, context) => {
    const refuse = (key: string, message: string) => context.addIssue({ code: "custom", path: [key], message });
    const isSet = (key: string) => Object.hasOwn(value, key) && value[key] !== undefined && value[key] !== null;
    for (const [typed, written] of Object.entries(value).filter(([typed]) => !fields.has(typed))) {
      const key = find(typed);
      if (key === undefined && (foreign.has(fold(typed)) || options.unknown === "keep")) continue;
      Reflect.deleteProperty(value, typed);
      if (key === undefined) {
        if (options.unknown !== "drop" && !options.hidden?.includes(fnv1a(fold(typed)))) refuse(typed, "Unknown key");
      } else if (isSet(key)) {
        refuse(typed, `\`${key}\` is given twice`);
      } else {
        const parsed = fields.get(key)?.safeParse(written);
        value[key] = parsed?.data;
        for (const issue of parsed?.error?.issues ?? []) context.addIssue({ ...issue, path: [typed, ...issue.path] });
      }
    }
    for (const [first, second] of options.oneofs?.map((arms) => arms.filter(isSet)) ?? []) {
      if (second !== undefined) refuse(second, `\`${first}\` and \`${second}\` cannot both be set`);
    }
  });
  // Without the index signature, a misspelt field in a template is a type error.
  return object as unknown as z.ZodObject<S>;
}

/** A page whose record is under `key`. The keys beside it are the site's. */
export function holder<Key extends string, T extends z.ZodType>(key: Key, record: T): z.ZodObject<Record<Key, T>> {
  // The key may come in another spelling, so it is missed only once those are moved.
  const page = message({ [key]: record.optional() }, { unknown: "keep" });
  const whole = page.refine((value) => value[key] !== undefined, { path: [key], error: "Required", abort: true });
  return whole as unknown as z.ZodObject<Record<Key, T>>;
}

/** A message that may also be written as a list, in the order of its keys. */
export function positional<S extends Shape>(object: z.ZodObject<S>): z.ZodType<z.output<z.ZodObject<S>>> {
  const keys = Object.keys(object.shape);
  const keyed = (values: unknown[]) => Object.fromEntries(keys.map((key, at) => [key, values[at]]));
  return z.preprocess((value) => (Array.isArray(value) && value.length === keys.length ? keyed(value) : value), object);
}

/** A Rust enum with data: one arm, which is its name alone where it holds nothing. */
export function arms<S extends Shape>(object: z.ZodObject<S>): z.ZodType<z.output<z.ZodObject<S>>> {
  const one = object.refine((value) => Object.values(value).filter((arm) => arm !== undefined).length === 1, {
    error: `Expected one of ${Object.keys(object.shape).join(", ")}`,
  });
  return z.preprocess((value) => (typeof value === "string" ? { [value]: null } : value), one);
}

/** A page that is no record, since its `key` has one of these values. */
export function passedOver(key: string, values: (string | number | boolean)[]): z.ZodObject<Record<never, never>> {
  const equals = (written: unknown, wanted: unknown) =>
    typeof wanted === "boolean" ? flag.safeParse(written).data === wanted : asText(written) === asText(wanted);
  const holds = ([typed, written]: [string, unknown]) =>
    fold(typed) === fold(key) && [written].flat().some((one) => values.some((wanted) => equals(one, wanted)));
  return z.looseObject({}).refine((page) => Object.entries(page).some(holds), { abort: true });
}
