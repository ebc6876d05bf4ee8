import { isFields, type Json, type Path } from "./json";

/** What `wayfare schema world` says of a value. */
export interface Schema {
  type?: "number" | "integer" | "string" | "boolean" | "array" | "object" | "null";
  description?: string;
  default?: Json;
  minimum?: number;
  maximum?: number;
  enum?: string[];
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Partial<Record<string, Schema>>;
  required?: string[];
  anyOf?: Schema[];
}

export function schemaAt(root: Schema, path: Path): Schema {
  return path.reduce(
    (schema, step) => (typeof step === "number" ? schema.items : schema.properties?.[step]) ?? {},
    root,
  );
}

/** Of a field that can be a plain value or else a list or an object, the form that it has. */
export function formOf(schema: Schema, value: Json | undefined): Schema {
  const type = Array.isArray(value) ? "array" : isFields(value) ? "object" : undefined;
  const option = schema.anyOf?.find((other) => (type ? other.type === type : !isComposite(other)));
  const isPlain = schema.anyOf?.every((other) => !isComposite(other));
  return option && !isPlain ? { ...option, description: schema.description } : schema;
}

function isComposite({ type }: Schema): boolean {
  return type === "array" || type === "object";
}

export function isNumeric(schema: Schema | undefined): boolean {
  return schema?.type === "number" || schema?.type === "integer" || (schema?.anyOf?.some(isNumeric) ?? false);
}

/** Whether it is a short list of numbers, such as a position. */
export function isVector({ items, minItems, maxItems = Infinity }: Schema): boolean {
  return isNumeric(items) && minItems === maxItems && maxItems <= 4;
}

export function limitsOf(schema: Schema): string {
  const { minimum, maximum } = schema.anyOf?.find(isNumeric) ?? schema.items ?? schema;
  return minimum === undefined || maximum === undefined
    ? ""
    : `${minimum.toLocaleString("en")} to ${maximum.toLocaleString("en")}`;
}

/** A value to start a field from. */
export function starterOf(schema: Schema): Json {
  const { type, minimum = 0, maximum = 0, items = {}, minItems = 0, required = [], properties = {}, anyOf } = schema;
  if (schema.default !== undefined) return schema.default;
  switch (type) {
    case "number":
    case "integer":
      return Math.min(maximum, minimum > 0 ? Math.max(1, minimum) : Math.max(0, minimum));
    case "string":
      return schema.enum?.[0] ?? "";
    case "boolean":
      return true;
    case "array":
      return Array.from({ length: minItems }, () => starterOf(items));
    case "object":
      return Object.fromEntries(required.map((name) => [name, starterOf(properties[name] ?? {})]));
    case "null":
    case undefined:
      return anyOf?.[0] ? starterOf(anyOf[0]) : null;
  }
}
