import { type Static, type TObject, type TProperties, Type } from '@sinclair/typebox';
import type { Tool } from './operation.ts';
import type { Suggestions } from './suggestions.ts';

export interface Step {
  readonly tool: Tool;
  readonly arguments: object;
  readonly jmespath: string;
}

interface Declaration<P extends TProperties> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly suggestions?: { readonly [Name in keyof P]?: Suggestions };
  /** What the model is to make of the answers. */
  readonly task: string;
  steps(args: Static<TObject<P>>): readonly Step[];
}

/** A recipe for a model: the calls to make, and what to do with them. */
export interface Prompt extends Declaration<TProperties> {
  readonly input: TObject;
}

export function definePrompt<P extends TProperties>(prompt: Declaration<P> & { readonly input: P }): Prompt {
  return { ...prompt, input: Type.Object(prompt.input) } as Prompt;
}
