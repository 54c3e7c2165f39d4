import type { ComponentChildren, VNode } from 'preact';
import type { ArgumentSchema } from '../../core/console/console-setup.ts';
import { isObject } from '../../lib/collections.ts';
import { parseJson } from '../../lib/text/json.ts';
import { asWords } from '../ui/format.ts';
import type { Arguments } from '../ui/outcome.ts';
import { isTypedList, listHelp, readList } from './typed-list.ts';

const BOOLEANS = ['true', 'false'];

const JMESPATH_HELP: ComponentChildren = (
  <>
    A name with a hyphen needs double quotes: <code>data."stocks-bootstrap".quotes</code>
  </>
);

const isJsonText = ({ type, items, properties }: ArgumentSchema): boolean =>
  (type === 'object' && !properties) || items?.type === 'object';

/** What cannot be read is sent as typed, so that the server, which knows every rule, says what is wrong. */
function typed({ type }: ArgumentSchema, text: string): unknown {
  if (type === 'boolean') return text === 'true';
  return (type === 'number' || type === 'integer') && Number.isFinite(Number(text)) ? Number(text) : text;
}

function readField(schema: ArgumentSchema, form: FormData, path: string): unknown {
  if (schema.properties) {
    const value = readArguments(schema, form, `${path}.`);
    return Object.keys(value).length > 0 ? value : undefined;
  }
  const texts = form
    .getAll(path)
    .map((text) => String(text).trim())
    .filter(Boolean);
  const [text] = texts;
  if (text === undefined) return undefined;
  if (isJsonText(schema)) return parseJson(text) ?? text;
  const { items } = schema;
  if (!items) return typed(schema, text);
  return texts.flatMap((lines) => readList(path, lines)).map((line) => typed(items, line));
}

/** The arguments that a form of `Fields` holds. An empty field is left out. */
export function readArguments({ properties = {} }: ArgumentSchema, form: FormData, prefix = ''): Arguments {
  const pairs = Object.entries(properties).map(([name, schema]) => [name, readField(schema, form, prefix + name)]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

interface FieldProps {
  readonly path: string;
  readonly label: string;
  readonly schema: ArgumentSchema;
  readonly value: unknown;
  readonly isRequired: boolean;
  readonly isInWords: boolean;
}

function Control({ path, schema, value, isRequired }: FieldProps): VNode {
  const shared = { name: path, required: isRequired };
  const fallback = schema.default === undefined ? '' : String(schema.default);
  const choices = schema.type === 'boolean' ? BOOLEANS : schema.enum;
  if (choices) {
    return (
      <select {...shared}>
        <option value="">{fallback ? `Default: ${fallback}` : 'Not set'}</option>
        {choices.map((choice) => (
          <option key={choice} selected={String(value) === choice}>
            {choice}
          </option>
        ))}
      </select>
    );
  }
  if (isJsonText(schema))
    return <textarea {...shared} rows={4} placeholder="JSON" defaultValue={JSON.stringify(value)} />;
  if (schema.items) return <textarea {...shared} rows={2} defaultValue={[value ?? []].flat().join('\n')} />;
  return <input {...shared} autocomplete="off" placeholder={fallback} defaultValue={String(value ?? '')} />;
}

function Field(props: FieldProps): VNode {
  const { path, label, schema, value, isRequired, isInWords } = props;
  const caption = [
    label,
    isRequired && (
      <span key="required" class="facts">
        {' '}
        required
      </span>
    ),
  ];
  const advice = path === 'jmespath' ? JMESPATH_HELP : isTypedList(schema) && listHelp(path);
  const help = (schema.description || advice) && (
    <span class="facts">
      {schema.description} {advice}
    </span>
  );
  if (schema.properties) {
    return (
      <fieldset>
        <legend>{caption}</legend>
        <div class="parts">
          <Fields
            schema={{ ...schema, required: [] }}
            values={isObject(value) ? value : {}}
            prefix={`${path}.`}
            isInWords={isInWords}
          />
        </div>
      </fieldset>
    );
  }
  if (schema.items?.enum) {
    return (
      <fieldset>
        <legend>{caption}</legend>
        <div class="row">
          {schema.items.enum.map((choice) => (
            <label key={choice} class="tick">
              <input type="checkbox" name={path} value={choice} defaultChecked={[value].flat().includes(choice)} />
              {choice}
            </label>
          ))}
        </div>
        {help}
      </fieldset>
    );
  }
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Control is one
    <label>
      <span>{caption}</span>
      <Control {...props} />
      {help}
    </label>
  );
}

interface FieldsProps {
  readonly schema: ArgumentSchema;
  readonly values?: Arguments;
  readonly prefix?: string;
  /** Labels such as "Radius km", and not the arguments' own names. */
  readonly isInWords?: boolean;
}

export function Fields({ schema, values = {}, prefix = '', isInWords = false }: FieldsProps): VNode {
  return (
    <>
      {Object.entries(schema.properties ?? {}).map(([name, property]) => (
        <Field
          key={name}
          path={prefix + name}
          label={isInWords ? asWords(name) : name}
          schema={property}
          value={values[name]}
          isRequired={schema.required?.includes(name) ?? false}
          isInWords={isInWords}
        />
      ))}
    </>
  );
}
