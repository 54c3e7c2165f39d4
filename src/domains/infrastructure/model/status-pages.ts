import type { OperatorList } from '../../../core/dataset/operator-list.ts';
import { UsageError } from '../../../core/errors.ts';
import { cleanText, quote } from '../../../lib/text/text.ts';

export interface StatusPage {
  readonly host: string;
  readonly name: string;
}

const pages = (names: Readonly<Record<string, string>>): StatusPage[] =>
  Object.entries(names).map(([host, name]) => ({ host, name }));

export const statusPages: OperatorList<StatusPage> = {
  name: 'status-pages',
  description: 'the service status pages to read (Atlassian Statuspage format)',
  defaults: pages({
    'www.githubstatus.com': 'GitHub',
    'www.cloudflarestatus.com': 'Cloudflare',
    'status.digitalocean.com': 'DigitalOcean',
    'www.vercel-status.com': 'Vercel',
    'www.netlifystatus.com': 'Netlify',
    'status.npmjs.org': 'npm',
    'discordstatus.com': 'Discord',
    'www.zoomstatus.com': 'Zoom',
    'status.twilio.com': 'Twilio',
    'status.datadoghq.com': 'Datadog',
    'status.sentry.io': 'Sentry',
    'status.supabase.com': 'Supabase',
    'status.claude.com': 'Claude',
    'status.openai.com': 'OpenAI',
  }),
  demoDefaults: pages({ 'status.examplegate.example': 'ExampleGate', 'status.democloud.example': 'Demo Cloud' }),
  maxItems: 100,
  usage: 'URL [NAME]',
  idOf: ({ host }) => host,
  fromWords([address = '', ...name]) {
    const url = URL.parse(address.includes('://') ? address : `https://${address}`);
    if (!url?.hostname.includes('.') || url.port || !/^https?:$/.test(url.protocol)) {
      throw new UsageError(`${quote(address)} is not a status page. Give its address, such as www.githubstatus.com.`);
    }
    return { host: url.hostname, name: cleanText(name.join(' '), 80) || url.hostname };
  },
};
