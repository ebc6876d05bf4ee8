import type { Edit, Problem } from "./api";
import { aside, button, make, menu, onCommit, row } from "./dom";
import { fieldOf, isFields, listAt, parseNumber, pointerOf, valueAt, type Json, type Path } from "./json";
import { formOf, isNumeric, isVector, limitsOf, starterOf, type Schema } from "./schema";

/** A longer list is left to the viewport, or to the file. */
const maxRows = 24;

/** The order in which fields stand. Any others follow. */
const order = `id label name type drive position rotation yaw box sphere capsule size cell model reach window
  walkThrough to world instance doorway material color prop mass friction speed acceleration steering travel grip
  eyeHeight seats radius width`.split(/\s+/);

/** Makes fields from the world file's schema, each with its limits, and beside it whatever is wrong with it. */
export class Form {
  /** Those that no field has shown yet. */
  private problems: readonly Problem[];

  /** `suggest` gives what a text may well be. */
  constructor(
    private readonly world: Json,
    problems: readonly Problem[],
    private readonly edit: (label: string, edits: Edit[]) => void,
    private readonly suggest: (path: Path) => readonly string[] = () => [],
  ) {
    this.problems = problems;
  }

  /** Shows the fields of an object that are there or `usual`, and offers the rest but for those `apart`. */
  record(path: Path, schema: Schema, usual?: readonly string[], apart: readonly string[] = []): HTMLElement {
    const place = (name: string) => (order.includes(name) ? order.indexOf(name) : order.length);
    const fields = Object.entries(schema.properties ?? {})
      .flatMap(([name, field]) => (field && !name.startsWith("$") && !apart.includes(name) ? { name, field } : []))
      .sort((a, b) => place(a.name) - place(b.name));
    const isShown = ({ name }: { name: string }) =>
      valueAt(this.world, [...path, name]) !== undefined || (usual?.includes(name) ?? true);
    const offered = fields.filter((field) => !isShown(field)).map(({ name }) => name);
    const add = (name: string) => this.set([...path, name], starterOf(schema.properties?.[name] ?? {}));
    return make(
      "div",
      { className: "record" },
      ...fields.filter(isShown).map(({ name, field }) => this.field([...path, name], field)),
      offered.length > 0 && menu("Add a field", offered, add),
      ...(path.length > 0 && apart.length === 0 ? this.complaints(path) : []),
    );
  }

  private field(path: Path, declared: Schema): HTMLElement {
    const value = valueAt(this.world, path);
    const schema = formOf(declared, value);
    const name = wordsOf(String(path.at(-1)));
    const title = schema.description ?? "";
    if (schema.properties || (schema.type === "array" && !isVector(schema))) {
      const remove = button("×", () => this.set(path, undefined), { ariaLabel: `Remove ${name}` });
      const legend = make("legend", { title }, name, value !== undefined && remove);
      return make("fieldset", {}, legend, schema.properties ? this.record(path, schema) : this.list(path, schema));
    }
    return make(
      "div",
      { className: "field", title },
      make("label", { htmlFor: fieldOf(isVector(schema) ? [...path, 0] : path) }, name),
      make("small", {}, limitsOf(schema)),
      isVector(schema) ? this.vector(path, schema) : this.control(path, schema),
      ...this.complaints(path),
    );
  }

  private list(path: Path, { items = {}, maxItems = Infinity, minItems = 0 }: Schema): HTMLElement {
    const entries = listAt(this.world, path);
    const entry = (_: Json, index: number) => {
      const at = [...path, index];
      const control = items.properties
        ? this.record(at, items, [])
        : isVector(items)
          ? this.vector(at, items)
          : this.control(at, items);
      const remove = () => this.set(entries.length > 1 ? at : path, undefined);
      return make(
        "div",
        {},
        row(control, button("×", remove, { ariaLabel: `Remove ${fieldOf(at)}` })),
        ...this.complaints(at),
      );
    };
    const starters = Array.from({ length: Math.max(1, minItems) }, () => starterOf(items));
    const add = () => this.set(entries.length > 0 ? [...path, "-"] : path, entries.at(-1) ?? starters);
    return make(
      "div",
      { className: "record" },
      ...(entries.length > maxRows ? [aside(`${entries.length} entries`)] : entries.map(entry)),
      entries.length < Math.min(maxItems, maxRows) && button("Add one", add, { ariaLabel: `Add to ${fieldOf(path)}` }),
      ...this.complaints(path),
    );
  }

  private vector(path: Path, schema: Schema): HTMLElement {
    const given = valueAt(this.world, path);
    const usual = Array.isArray(schema.default)
      ? schema.default
      : Array.from({ length: schema.minItems ?? 0 }, () => 0);
    const boxes = usual.map((fallback, index) =>
      this.textBox([...path, index], { ...schema.items, default: fallback }, (value) => {
        if (Array.isArray(given) && given.length === usual.length) this.set([...path, index], value ?? fallback);
        else
          this.set(
            path,
            usual.map((other, i) => (i === index ? (value ?? other) : other)),
          );
      }),
    );
    return row(...boxes);
  }

  private control(path: Path, schema: Schema): HTMLElement {
    const [value, id] = [valueAt(this.world, path), fieldOf(path)];
    if (schema.type === "boolean") {
      const box = make("input", { type: "checkbox", id, name: id, checked: (value ?? schema.default) === true });
      box.onchange = () => this.set(path, box.checked === (schema.default ?? false) ? undefined : box.checked);
      return box;
    }
    if (!schema.enum) return this.textBox(path, schema, (typed) => this.set(path, typed));
    const choices = schema.enum.map((choice) => make("option", { selected: choice === value }, choice));
    const usual = make("option", { value: "" }, typeof schema.default === "string" ? `(${schema.default})` : "(usual)");
    const list = make("select", { id, name: id }, usual, ...choices);
    list.onchange = () => this.set(path, list.value || undefined);
    return list;
  }

  /** An empty box leaves the field to its default. */
  private textBox(path: Path, schema: Schema, commit: (value: Json | undefined) => void): HTMLElement {
    const [id, shown] = [
      fieldOf(path),
      (value?: Json) => (typeof value === "string" ? value : value === undefined ? "" : JSON.stringify(value)),
    ];
    const defaultValue = shown(valueAt(this.world, path));
    const box = make("input", {
      id,
      name: id,
      defaultValue,
      placeholder: shown(schema.default),
      spellcheck: false,
      autocomplete: "off",
    });
    if (typeof path.at(-1) === "number") box.ariaLabel = id;
    const [fault, suggestions] = [make("p", { className: "problem", role: "alert" }), this.suggest(path)];
    if (suggestions.length > 0) box.setAttribute("list", `${id}-suggestions`);
    onCommit(box, (text) => {
      const value = text.trim() === "" ? undefined : parse(text, schema);
      if (value instanceof Error) fault.textContent = value.message;
      else commit(value);
    });
    const options = suggestions.map((value) => make("option", { value }));
    return make("div", {}, box, fault, options.length > 0 && make("datalist", { id: `${id}-suggestions` }, ...options));
  }

  private set(path: Path, value: Json | undefined): void {
    const name = wordsOf(String(path.findLast((step) => typeof step === "string" && step !== "-")));
    const pointer = pointerOf(path);
    if (value === undefined) this.edit(`Remove ${name}`, [{ remove: pointer }]);
    else this.edit(`Set ${name}`, [{ set: pointer, value }]);
  }

  private complaints(path: Path): HTMLElement[] {
    const own = this.problems.filter((problem) => isWithin(problem, path));
    this.problems = this.problems.filter((problem) => !own.includes(problem));
    return own.map(({ message, warning }) =>
      make("p", { className: warning ? "problem warning" : "problem" }, message),
    );
  }
}

export function isWithin({ field }: Problem, path: Path): boolean {
  const name = fieldOf(path);
  return field.startsWith(name) && /^($|[.[])/.test(field.slice(name.length));
}

function wordsOf(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

function parse(text: string, schema: Schema): Json | Error {
  const number = parseNumber(text);
  if (isNumeric(schema) && !Number.isNaN(number)) return number;
  if (isNumeric(schema) && !schema.anyOf) return new Error("Type a number, like 0.25 or 1/4.");
  if (schema.type !== "object") return text;
  try {
    const value = JSON.parse(text) as Json;
    if (isFields(value)) return value;
  } catch {
    // It is told below.
  }
  return new Error('Type JSON, like {"steps": 3}.');
}
