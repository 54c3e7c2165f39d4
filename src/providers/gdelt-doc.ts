import type { Provider } from '../core/dataset/provider.ts';
import { gdeltEvents } from './gdelt-events.ts';

/** Named after GDELT's DOC API, which now refuses most requests. Its articles come from the bulk files instead. */
export const gdeltDoc: Provider = {
  id: 'gdelt-doc',
  name: 'GDELT articles',
  hosts: gdeltEvents.hosts,
  kind: 'structured',
  originCountry: 'US',
  terms: 'open',
  licence: 'Free use with a citation; the headlines belong to their publishers',
  attribution: 'The GDELT Project (https://www.gdeltproject.org/)',
  redistributable: true,
  pace: gdeltEvents.pace,
};
