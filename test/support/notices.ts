/** The definition of an operator's source, for an invented port. */
export const NOTICES = {
  id: 'port-notices',
  url: 'https://port.example/notices.json',
  format: 'json',
  every: '15m',
  domain: 'maritime',
  rows: 'items',
  record: {
    id: 'ref',
    title: 'headline',
    occurredAt: 'issued',
    url: 'link',
    latitude: 'position.lat',
    longitude: 'position.lon',
    countries: 'country',
    severity: 'level',
  },
};

export function notice(ref: string, changes: object = {}): object {
  const position = { lat: 38.44, lon: 27.15 };
  const headline = `Berth ${ref} closed after a crane fell`;
  return { ref, headline, issued: '2026-12-28T09:30:00Z', position, level: 'high', ...changes };
}
