import type { VNode } from 'preact';
import type { Severity } from '../../core/record.ts';
import { counted } from '../../lib/text.ts';
import { asWords, countryName, SEVERITY_TONES } from '../ui/format.ts';
import { Badge, Dot, Item, List, When } from '../ui/parts.tsx';
import type { Snapshot, View } from '../ui/view.tsx';

interface Story {
  readonly primaryTitle: string;
  readonly primarySource: string;
  readonly primaryLink?: string;
  readonly pubDate?: string;
  readonly uniqueSourceCount?: number;
  readonly category?: string;
  readonly threatLevel?: Severity;
  readonly countryCode?: string | null;
  readonly isAlert?: boolean;
  readonly sourceProvenance?: { readonly risk?: string; readonly stateAffiliated?: string };
}

function provenanceOf({ sourceProvenance: { risk, stateAffiliated } = {} }: Story): VNode | false {
  if (stateAffiliated) return <Badge tone="warn">State-affiliated: {stateAffiliated}</Badge>;
  if (risk === 'high' || risk === 'medium') return <Badge tone="warn">{asWords(risk)} risk of propaganda</Badge>;
  return risk === 'unknown' && <span>unrated outlet</span>;
}

function StoryItem(story: Story, at: number): VNode {
  const { category, countryCode, pubDate, uniqueSourceCount: newsrooms, threatLevel = 'info' } = story;
  return (
    <Item
      key={at}
      lead={<Dot tone={SEVERITY_TONES[threatLevel]} label={`Level: ${threatLevel}`} />}
      title={story.primaryTitle}
      url={story.primaryLink}
      facts={[
        story.primarySource,
        provenanceOf(story),
        newsrooms && counted(newsrooms, 'newsroom'),
        category && asWords(category),
        countryCode && countryName(countryCode),
        pubDate && <When at={pubDate} />,
      ]}
      end={story.isAlert && <Badge tone="bad">Alert</Badge>}
    />
  );
}

export default {
  title: 'Top stories',
  Body: ({ answer: { data } }) => (
    <List rows={data.insights?.topStories} first={12} whenEmpty="The answer lists no story.">
      {StoryItem}
    </List>
  ),
} satisfies View<Snapshot<{ insights: { topStories: readonly Story[] } }>>;
