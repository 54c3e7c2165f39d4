import type { ComponentChildren, VNode } from 'preact';
import { publisherSite } from '../../core/dataset/publisher-sites.ts';
import { webUrl } from '../../lib/text/text.ts';
import { Blank, Facts, Item, List, Publisher, When } from './parts.tsx';

export interface BriefSource {
  readonly title: string;
  readonly source?: string;
  readonly url?: string;
  readonly publishedAt?: string;
}

export interface Brief {
  readonly brief: string;
  readonly sources: readonly BriefSource[];
  readonly method?: string;
  readonly model?: string;
  readonly generatedAt?: string | number;
}

function Citation({ number, source }: { number: number; source: BriefSource }): VNode {
  const href = webUrl(source.url) ?? publisherSite(source.source ?? '');
  const title = [source.source, source.title].filter(Boolean).join(': ');
  return (
    <a class="cite" href={href} title={title} target="_blank" rel="noopener noreferrer">
      {number}
    </a>
  );
}

/** "[n]" cites the nth source. */
function withCitations(text: string, sources: readonly BriefSource[]): ComponentChildren {
  return text.split(/( ?\[\d{1,3}\])/).map((part, at) => {
    const number = at % 2 === 1 ? Number(part.replace(/\D/g, '')) : 0;
    const source = sources[number - 1];
    // The word joiner keeps a citation on the line of what it supports.
    return source ? ['\u2060', <Citation key={at} number={number} source={source} />] : part;
  });
}

/** A paragraph that rules assembled is a topic and a run of cited facts, which reads better as a list. */
function Topic({ text, sources }: { text: string; sources: readonly BriefSource[] }): VNode {
  const [, topic, facts] = /^([^:.“[]{2,40}): (.+)$/s.exec(text) ?? [];
  if (!facts) return <p>{withCitations(text, sources)}</p>;
  return (
    <div>
      <strong class="topic">{topic}</strong>
      <ul class="points">
        {facts.split(/(?<=\d\])\.(?: |$)/).map((fact, at) => fact && <li key={at}>{withCitations(fact, sources)}</li>)}
      </ul>
    </div>
  );
}

export function BriefText({ brief: { brief, sources, method, model, generatedAt } }: { brief: Brief }): VNode {
  const paragraphs = brief.split(/\n\s*\n/).filter((paragraph) => paragraph.trim());
  if (paragraphs.length === 0) return <Blank>No brief was written.</Blank>;
  const isByRules = method === 'rules';
  return (
    <div class="prose">
      {paragraphs.map((paragraph, at) =>
        isByRules ? (
          <Topic key={at} text={paragraph} sources={sources} />
        ) : (
          <p key={at}>{withCitations(paragraph, sources)}</p>
        ),
      )}
      <Facts
        of={[
          isByRules ? 'Assembled by rules, with no language model' : `Written by the model ${model}`,
          generatedAt && <When at={generatedAt} />,
        ]}
      />
    </div>
  );
}

export function BriefSources({ sources, first = 8 }: { sources: readonly BriefSource[]; first?: number }): VNode {
  return (
    <List rows={sources} first={first} whenEmpty="It cites no source.">
      {({ title, url, source, publishedAt }, at) => (
        <Item
          key={at}
          lead={<span class="rank">{at + 1}</span>}
          title={title}
          url={url}
          facts={[source && <Publisher name={source} recordUrl={url} />, publishedAt && <When at={publishedAt} />]}
        />
      )}
    </List>
  );
}
