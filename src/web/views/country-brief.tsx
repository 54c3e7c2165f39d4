import { askedText } from '../ui/asked.tsx';
import { type Brief, BriefSources, BriefText } from '../ui/brief.tsx';
import { Notice, Section } from '../ui/parts.tsx';
import type { View } from '../ui/view.tsx';

export default {
  title: 'Country brief',
  subject: ({ countryName }) => countryName,
  unlisted: ['country_code'],
  Body: ({ answer, input }) => (
    <>
      {askedText(input, 'framework') && answer.method === 'rules' && (
        <Notice tone="warn">The framework was not applied, since no language model wrote this brief.</Notice>
      )}
      <BriefText brief={answer} />
      <Section title="Sources">
        <BriefSources sources={answer.sources} />
      </Section>
    </>
  ),
} satisfies View<Brief & { countryName?: string }>;
