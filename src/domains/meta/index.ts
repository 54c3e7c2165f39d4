import type { Domain } from '../../core/catalogue.ts';
import { prompts } from './model/prompts.ts';
import { freshnessResource, templates } from './model/resources.ts';
import { describeTool } from './tools/describe-tool.ts';
import { allowanceResource, getMcpAllowance } from './tools/get-mcp-allowance.ts';
import { getSources } from './tools/get-sources.ts';
import { reportIssue, submitReport } from './tools/report-issue.ts';
import { startUpgrade } from './tools/start-upgrade.ts';

export const meta: Domain = {
  name: 'meta',
  datasets: [],
  tools: [getSources, describeTool, getMcpAllowance, startUpgrade, reportIssue],
  routes: [submitReport],
  resources: [freshnessResource, allowanceResource],
  templates,
  prompts,
};
