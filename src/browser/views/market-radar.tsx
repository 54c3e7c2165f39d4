import type { VNode } from 'preact';
import { Gauge, ScoreBar, SignedBar, Sparkline } from '../ui/charts.tsx';
import { formatPrice, type Tone } from '../ui/format.ts';
import { Badge, Blank, Change, changeTone, Item, List, Section, Unavailable, When } from '../ui/parts.tsx';
import type { Snapshot, View } from '../ui/view.tsx';

const CLASSES = {
  'stocks-bootstrap': 'Shares',
  'commodities-bootstrap': 'Commodities and currencies',
  crypto: 'Crypto',
  'gulf-quotes': 'The Gulf',
} as const;

const MOOD_PARTS = { sentiment: 'Sentiment', volatility: 'Volatility', momentum: 'Momentum', credit: 'Credit' };

interface Quote {
  readonly symbol: string;
  readonly name?: string;
  readonly price: number;
  readonly change?: number | null;
  readonly currency?: string;
  readonly sparkline?: readonly number[];
  readonly asOf?: string;
  readonly caution?: string;
}

interface Mood {
  readonly composite?: { readonly score: number; readonly label: string; readonly previous?: number | null } | null;
  readonly coveragePct?: number;
  readonly categories?: Readonly<Record<string, { readonly score?: number | null } | null>>;
}

type Sector = Pick<Quote, 'symbol' | 'name' | 'change'>;

export type Markets = Snapshot<
  Record<keyof typeof CLASSES, { quotes: readonly Quote[] }> & {
    'fear-greed': Mood;
    sectors: { sectors: readonly Sector[] };
  }
>;

function moodTone(score: number): Tone {
  if (score < 40) return score < 20 ? 'bad' : 'high';
  return score < 60 ? 'warn' : 'good';
}

function FearAndGreed({ mood }: { mood: Mood | null }): VNode {
  if (!mood?.composite) return <Unavailable />;
  const { score, label, previous } = mood.composite;
  return (
    <div class="gauged">
      <Gauge score={score} tone={moodTone(score)}>
        <span class="row">
          <Badge tone={moodTone(score)}>{label}</Badge>
          {typeof previous === 'number' && <span class="facts">was {Math.round(previous)}</span>}
        </span>
      </Gauge>
      <div class="bars">
        {Object.entries(MOOD_PARTS).map(([part, name]) => {
          const partScore = mood.categories?.[part]?.score;
          return <ScoreBar key={part} label={name} score={partScore} tone={moodTone(partScore ?? 50)} />;
        })}
      </div>
    </div>
  );
}

function QuoteItem({ symbol, name, price, change, currency, sparkline, asOf, caution }: Quote): VNode {
  return (
    <Item
      key={symbol}
      title={[
        name,
        ' ',
        <span key="symbol" class="facts">
          {symbol}
        </span>,
      ]}
      facts={[currency !== 'USD' && currency, asOf && <When at={asOf} />, caution]}
      end={
        <div class="quote">
          <Sparkline values={sparkline} tone={changeTone(change ?? 0)} />
          <div class="number">
            <div>{formatPrice(price)}</div>
            {typeof change === 'number' && <Change value={change} />}
          </div>
        </div>
      }
    />
  );
}

function Sectors({ sectors }: { sectors: readonly Sector[] | undefined }): VNode {
  if (!sectors) return <Unavailable />;
  const moves = sectors.flatMap(({ change, ...sector }) => (typeof change === 'number' ? { ...sector, change } : []));
  if (moves.length === 0) return <Blank>The answer lists none.</Blank>;
  const reach = Math.max(1, ...moves.map(({ change }) => Math.abs(change)));
  return (
    <div class="bars small">
      {moves
        .sort((a, b) => b.change - a.change)
        .map(({ symbol, name, change }) => [
          <span key={symbol} title={symbol}>
            {name ?? symbol}
          </span>,
          <SignedBar key={`${symbol} bar`} value={change} reach={reach} />,
          <Change key={`${symbol} change`} value={change} />,
        ])}
    </div>
  );
}

export default {
  title: 'Markets',
  Body: ({ answer: { data } }) => (
    <>
      {data['fear-greed'] !== undefined && (
        <Section title="Fear and greed" note="0 is extreme fear. Four of its parts are shown">
          <FearAndGreed mood={data['fear-greed']} />
        </Section>
      )}
      <div class="flow">
        {Object.entries(CLASSES).map(([label, title]) => {
          const list = data[label as keyof typeof CLASSES];
          return (
            list !== undefined && (
              <Section key={label} title={title}>
                <List rows={list?.quotes} first={8}>
                  {QuoteItem}
                </List>
              </Section>
            )
          );
        })}
        {data.sectors !== undefined && (
          <Section title="US sectors">
            <Sectors sectors={data.sectors?.sectors} />
          </Section>
        )}
      </div>
    </>
  ),
} satisfies View<Markets>;
