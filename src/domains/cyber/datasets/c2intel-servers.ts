import { Type } from '@sinclair/typebox';
import { defineSource } from '../../../core/dataset/dataset.ts';
import { soleDocument, unreadable } from '../../../core/dataset/document.ts';
import { firstMismatch } from '../../../core/schema.ts';
import { readText } from '../../../formats/documents.ts';
import { readTableRows } from '../../../formats/table.ts';
import { distinctBy } from '../../../lib/collections.ts';
import { cleanText, quote } from '../../../lib/text/text.ts';
import { HOUR } from '../../../lib/time/time.ts';
import { c2IntelFeeds } from '../../../providers/c2intelfeeds.ts';
import { criticality, IpAddress, Threat } from '../model/threat.ts';

const FILE = 'IPC2s-30day.csv';

function toThreat({ '#ip': address, ioc: finding }: Record<'#ip' | 'ioc', string>): Threat {
  if (firstMismatch(IpAddress, address)) throw new Error(`${quote(address)} is not an address`);
  return {
    id: `c2intel:${address}`,
    type: 'CYBER_THREAT_TYPE_C2_SERVER',
    source: 'CYBER_THREAT_SOURCE_C2INTEL',
    indicator: address,
    indicatorType: 'CYBER_THREAT_INDICATOR_TYPE_IP',
    // The feed itself calls each one only "possible".
    severity: criticality('medium'),
    malwareFamily: cleanText(finding, 100).match(/^Possible (.+?) C2\b/)?.[1],
    tags: ['unconfirmed'],
  };
}

export const c2IntelServers = defineSource({
  id: 'c2intelfeeds',
  covers: 'Possible command servers of 30 days, without dates.',
  provider: c2IntelFeeds,
  proof: { level: 'real', note: 'Eleven rows of an undated version of the file, from drb-ra/C2IntelFeeds itself.' },
  domain: 'cyber',
  schema: Type.Array(Threat),
  every: 2 * HOUR,
  maxFetchAge: 6 * HOUR,
  health: { minRows: 10, maxShrink: 0.7 },

  fetch: async ({ download }) => [
    await download({ name: FILE, url: `https://raw.githubusercontent.com/drb-ra/C2IntelFeeds/master/feeds/${FILE}` }),
  ],

  parse(documents, { rows }) {
    const document = soleDocument(documents);
    // A row that is cut off in its finding still has both its cells.
    if (!/([\r\n]| IP"?)$/i.test(readText(document))) throw unreadable(document, 'it is cut off in its last row.');
    const threats = readTableRows(document, rows, { columns: ['#ip', 'ioc'], read: toThreat });
    return {
      data: distinctBy(threats, ({ id }) => id),
      observedAt: undefined,
      note: 'Possible command servers that scans found in the past 30 days. The feed has no dates.',
    };
  },

  countRows: (threats) => threats.length,
});
