import type { Catalogue } from '../../core/catalogue.ts';
import type { Caller } from '../../core/operation/caller.ts';
import type { Tool } from '../../core/operation/operation.ts';
import { isOfferedTo, listingOf } from '../../core/operation/tool-listing.ts';
import { TOOLSETS } from '../../core/operation/toolsets.ts';
import { didYouMean, quote } from '../../lib/text/text.ts';
import { INVALID_PARAMS, RpcError } from './errors.ts';
import { RawJson } from './result.ts';

const SET_NAMES: readonly string[] = ['core', ...TOOLSETS];

/** The tool list as JSON, whole or narrowed by `?tools=`. A set narrows only the list: every tool can still be called. */
export class ToolSets {
  private readonly listings: ReadonlyMap<Tool, string>;
  private readonly whole: RawJson;

  constructor(catalogue: Catalogue) {
    this.listings = new Map(catalogue.tools.values().map((tool) => [tool, JSON.stringify(listingOf(tool))]));
    this.whole = new RawJson([Buffer.from(`[${[...this.listings.values()].join()}]`)]);
  }

  listJson(selector: string | null, caller: Caller): RawJson {
    const names = (selector ?? '')
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean);
    if (names.length === 0 && !caller.isChatGpt) return this.whole;
    const unknown = names.find((name) => !SET_NAMES.includes(name));
    if (unknown) {
      const advice = didYouMean(unknown, SET_NAMES) || ` The sets are ${SET_NAMES.join(', ')}.`;
      throw new RpcError(INVALID_PARAMS, `?tools= names no tool set ${quote(unknown)}.${advice}`);
    }
    const isChosen = (tool: Tool): boolean =>
      isOfferedTo(caller, tool) &&
      (names.length === 0 || names.includes(tool.toolset) || (tool.core && names.includes('core')));
    const chosen = [...this.listings].flatMap(([tool, json]) => (isChosen(tool) ? [json] : []));
    return new RawJson([`[${chosen.join()}]`]);
  }
}
