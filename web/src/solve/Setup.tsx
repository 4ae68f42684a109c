// What is set beside the picture: parts that are picked by sight, and the spec's options.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Picture } from "../board/Picture";
import { usePage } from "../context";
import { Prose } from "../controls";
import { entryOf } from "../document/model";
import type { Part } from "../engine/types";

/** The part of JSON Schema that the form of options reads. */
interface Schema {
  description?: string;
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  oneOf?: Schema[];
  anyOf?: Schema[];
}

interface PartsProps {
  parts: Part[];
  onPick(part: number, choice: number): void;
}

export function Parts({ parts, onPick }: PartsProps): JSX.Element {
  const { words } = usePage();
  const [open, setOpen] = useState<number | null>(null);
  const part = parts[open ?? -1];
  return (
    <div class="parts">
      <div class="gallery">
        {parts.map(({ name, choices, chosen }, at) => {
          const [label, film] = choices[chosen ?? -1] ?? [];
          return (
            <button
              key={name}
              type="button"
              aria-expanded={at === open}
              onClick={() => setOpen(at === open ? null : at)}
            >
              {film && <Picture film={film} />}
              <span>
                {words.term(name)} <b>{label}</b>
              </span>
            </button>
          );
        })}
      </div>
      {part && open !== null && (
        <fieldset class="gallery choices">
          <legend>{words.pick(words.term(part.name))}</legend>
          {part.choices.map(([label, film], at) => (
            <button
              key={label}
              type="button"
              aria-pressed={at === part.chosen}
              onClick={() => onPick(open, at)}
            >
              <Picture film={film} />
              <b>{words.term(label)}</b>
            </button>
          ))}
        </fieldset>
      )}
    </div>
  );
}

/** All the values that a schema allows, if they are few. */
function valuesOf(schema: Schema): unknown[] | null {
  const types = [schema.type].flat().filter((type) => type !== "null");
  const branches = (schema.oneOf ?? schema.anyOf)?.map(valuesOf);
  if (branches) return branches.includes(null) ? null : branches.flat();
  if ("const" in schema) return [schema.const];
  if (types.every((type) => type === "boolean")) return types.length ? [true, false] : [];
  return schema.enum?.filter((value) => value !== null) ?? null;
}

export function Options({ onSet }: { onSet(key: string, yaml: string | null): void }): JSX.Element {
  const { reading, catalogue, words } = usePage();
  const { source, opened } = reading;
  const keys = entryOf(catalogue, opened?.puzzle)?.keys as Record<string, Schema> | null;
  const options = opened?.editing?.options ?? [];
  return (
    <>
      {Object.entries(source.settings).map(([key, yaml]) => (
        <div key={key} class="row aside">
          <span>
            <code>
              {key}: {yaml}
            </code>{" "}
            {words.setting}
          </span>
          <button type="button" class="plain" onClick={() => onSet(key, null)}>
            {words.remove}
          </button>
        </div>
      ))}
      {options.length > 0 && (
        <details>
          <summary>{words.options}</summary>
          {options.map(([key, yaml]) => (
            <Option
              key={key}
              name={key}
              yaml={yaml}
              schema={keys?.[key] ?? {}}
              onSet={(value) => onSet(key, value)}
            />
          ))}
        </details>
      )}
    </>
  );
}

interface OptionProps {
  name: string;
  yaml: string | null;
  schema: Schema;
  onSet(yaml: string | null): void;
}

function Option({ name, yaml, schema, onSet }: OptionProps): JSX.Element {
  const { words } = usePage();
  const [typed, setTyped] = useState<string | null>(null);
  const values = valuesOf(schema)?.map(String);
  const onChange = ({ currentTarget }: { currentTarget: { value: string } }): void => {
    setTyped(null);
    onSet(currentTarget.value.trim() || null);
  };
  return (
    <div class="option">
      <label class="field" for={`option-${name}`}>
        <code>{name}</code>
        {values && (yaml === null || values.includes(yaml)) ? (
          <select id={`option-${name}`} value={yaml ?? ""} onChange={onChange}>
            <option value="">{words.byDefault}</option>
            {values.map((value) => (
              <option key={value}>{value}</option>
            ))}
          </select>
        ) : (
          <input
            type="text"
            id={`option-${name}`}
            value={typed ?? yaml ?? ""}
            placeholder={words.byDefault}
            spellcheck={false}
            autocapitalize="off"
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            onChange={onChange}
          />
        )}
      </label>
      <Prose text={schema.description?.replace(/\s+/g, " ") ?? ""} />
    </div>
  );
}
