import { defineDerived } from '../../../../core/dataset/dataset.ts';
import { rowsOf } from '../../../../core/dataset/reading.ts';
import { fold } from '../../../../lib/text/text.ts';
import { type AutomationFit, automationFit } from '../../model/automation-fit.ts';
import { canadaTenders } from './canada-tenders.ts';
import { samTenders } from './sam-tenders.ts';
import { tedTenders } from './ted-tenders.ts';
import type { Tender } from './tender-source.ts';
import { ukTenders } from './uk-tenders.ts';
import { worldBankTenders } from './world-bank-tenders.ts';

export interface Opportunity {
  readonly source: string;
  readonly tender: Tender;
  readonly fit: AutomationFit;
  /** Folded, for searching. */
  readonly title: string;
  readonly text: string;
}

const SOURCES = {
  sam: samTenders,
  ted: tedTenders,
  'contracts-finder': ukTenders,
  'canada-buys': canadaTenders,
  'world-bank': worldBankTenders,
};

/** One dataset for each portal, so that a search of one does not rest on the others. */
export const PORTALS = Object.entries(SOURCES).map(([name, source]) => ({
  name,
  source,
  opportunities: defineDerived({
    id: `opportunities/${name}`,
    inputs: { tenders: source },
    derive: ({ tenders }): Opportunity[] =>
      rowsOf(tenders).map((tender) => ({
        source: name,
        tender,
        fit: automationFit(tender),
        title: fold(tender.title),
        text: fold([tender.title, tender.description ?? '', ...tender.sectors].join('\n')),
      })),
  }),
}));
