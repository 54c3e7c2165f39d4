import type { Tool } from './operation.ts';
import type { Suggestions } from './suggestions.ts';

interface Described {
  readonly name: string;
  readonly description: string;
}

/** An MCP resource whose content is a tool's answer. Reading it is a call of that tool, with the same checks and charge. */
export interface ToolResource extends Described {
  readonly uri: string;
  readonly tool: Tool;
  /** Listed only to the credentials of an account. */
  readonly forAccounts?: boolean;
}

/** One that ships with the program. Anyone may read it. */
export interface FixedResource extends Described {
  readonly uri: string;
  readonly mimeType: string;
  /** Given with its listing and with its content. */
  readonly meta?: object;
  text(): string | Promise<string>;
}

export type Resource = ToolResource | FixedResource;

/** A tool's answer for each value of the one `{variable}` in its URI. */
export interface ResourceTemplate extends Described {
  readonly uriTemplate: string;
  readonly tool: Tool;
  readonly suggestions: Suggestions;
  /** Undefined for a value that names nothing. */
  argumentsFor(value: string): object | undefined;
}
