import type { VNode } from 'preact';
import { Bar } from '../ui/charts.tsx';
import { asWords, formatChance, formatDay } from '../ui/format.ts';
import { Blank, Item, List, Section, Unavailable } from '../ui/parts.tsx';
import type { Snapshot, View, ViewProps } from '../ui/view.tsx';

const CATEGORIES = { geopolitical: 'Geopolitics', finance: 'Finance', tech: 'Technology' } as const;

interface Market {
  readonly title: string;
  /** 0 to 100. */
  readonly yesPrice: number;
  readonly source: string;
  readonly url?: string;
  readonly volume?: number;
  readonly volumeUnit?: string;
  readonly endDate?: string;
}

type Predictions = Snapshot<{ 'markets-bootstrap': Partial<Record<keyof typeof CATEGORIES, readonly Market[]>> }>;

function MarketItem({ title, yesPrice, source, url, volume, volumeUnit = '', endDate }: Market, at: number): VNode {
  const traded = volume?.toLocaleString('en', { notation: 'compact' });
  return (
    <Item
      key={at}
      title={title}
      url={url}
      facts={[asWords(source), traded && `${traded} ${volumeUnit} traded`, endDate && `closes ${formatDay(endDate)}`]}
      end={
        <div class="odds">
          <strong class="number">{formatChance(yesPrice)}</strong>
          <Bar percent={yesPrice} tone="accent" />
        </div>
      }
    />
  );
}

function Body({ answer: { data } }: ViewProps<Predictions>): VNode {
  const markets = data['markets-bootstrap'];
  if (!markets) return <Unavailable />;
  const sections = Object.entries(CATEGORIES).flatMap(([category, title]) => {
    const rows = markets[category as keyof typeof CATEGORIES];
    return rows?.length ? { title, rows } : [];
  });
  if (sections.length === 0) return <Blank>The answer lists no market.</Blank>;
  return (
    <>
      {sections.map(({ title, rows }) => (
        <Section key={title} title={title} note="The price of yes">
          <List rows={rows} first={6}>
            {MarketItem}
          </List>
        </Section>
      ))}
    </>
  );
}

export default { title: 'Prediction markets', Body } satisfies View<Predictions>;
