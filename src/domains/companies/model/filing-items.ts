import { SEVERITIES, type Severity } from '../../../core/dataset/record.ts';

export interface FilingItem {
  readonly description: string;
  readonly type: string;
  readonly severity: Severity;
}

/** The items of Form 8-K. The types and severities are our own. */
const ITEMS: Readonly<Record<string, readonly [description: string, type: string, severity: Severity]>> = {
  '1.01': ['Entry into a material agreement', 'agreement', 'low'],
  '1.02': ['End of a material agreement', 'agreement', 'low'],
  '1.03': ['Bankruptcy or receivership', 'distress', 'high'],
  '1.04': ['Mine shutdown or pattern of safety violations', 'operations', 'low'],
  '1.05': ['Material cybersecurity incident', 'cyber_incident', 'high'],
  '2.01': ['Completed acquisition or disposal of assets', 'acquisition', 'medium'],
  '2.02': ['Results of operations and financial condition', 'earnings', 'low'],
  '2.03': ['New financial obligation', 'financing', 'low'],
  '2.04': ['Acceleration or increase of a financial obligation', 'distress', 'medium'],
  '2.05': ['Costs of exit or disposal activities', 'restructuring', 'medium'],
  '2.06': ['Material impairment', 'restructuring', 'medium'],
  '3.01': ['Notice of delisting, a failed listing rule, or a transfer of listing', 'listing', 'medium'],
  '3.02': ['Unregistered sale of equity', 'financing', 'low'],
  '3.03': ['Material change to the rights of security holders', 'governance', 'low'],
  '4.01': ['Change of auditor', 'accounting', 'medium'],
  '4.02': ['Earlier financial statements should not be relied on', 'accounting', 'high'],
  '5.01': ['Change in control', 'acquisition', 'medium'],
  '5.02': ['Departure, appointment or pay of directors or officers', 'leadership', 'low'],
  '5.03': ['Change of articles, bylaws or fiscal year', 'governance', 'info'],
  '5.04': ['Suspension of trading under employee benefit plans', 'governance', 'info'],
  '5.05': ['Change to or waiver of the code of ethics', 'governance', 'info'],
  '5.06': ['Change in shell company status', 'governance', 'low'],
  '5.07': ['Vote of security holders', 'governance', 'info'],
  '5.08': ['Shareholder nominations of directors', 'governance', 'info'],
  '6.01': ['Informational material on asset-backed securities', 'disclosure', 'info'],
  '6.02': ['Change of servicer or trustee', 'disclosure', 'info'],
  '6.03': ['Change in credit enhancement', 'disclosure', 'info'],
  '6.04': ['Failure to make a required distribution', 'distress', 'medium'],
  '6.05': ['Securities Act updating disclosure', 'disclosure', 'info'],
  '6.06': ['Static pool', 'disclosure', 'info'],
  '7.01': ['Regulation FD disclosure', 'disclosure', 'info'],
  '8.01': ['Other events', 'disclosure', 'info'],
  '9.01': ['Financial statements and exhibits', 'disclosure', 'info'],
};

export const ITEM_CODES = Object.keys(ITEMS);

export function itemOf(code: string): FilingItem {
  const [description, type, severity] = ITEMS[code] ?? [`Item ${code}`, 'disclosure', 'info'];
  return { description, type, severity };
}

/** The first of the most severe. */
export function leadingItem(codes: readonly string[]): FilingItem {
  const weight = ({ severity }: FilingItem): number => SEVERITIES.indexOf(severity);
  const [leading] = codes.map(itemOf).sort((a, b) => weight(b) - weight(a));
  return leading ?? { description: 'Current report', type: 'disclosure', severity: 'info' };
}

export const isCurrentReport = (form: string): boolean => form === '8-K' || form === '8-K/A';
