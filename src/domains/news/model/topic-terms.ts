import { anyOf } from '../../../lib/headlines/phrase-book.ts';
import { type Word, wordsOf } from '../../../lib/headlines/words.ts';

export const TOPICS = [
  'conflict',
  'economy',
  'cyber',
  'nuclear',
  'intelligence',
  'maritime',
  'military',
  'sanctions',
] as const;
export type TopicId = (typeof TOPICS)[number];

/** In English. GDELT's own themes are not used: it gives one for a single word anywhere in the article. */
const NAMES_TOPIC: Readonly<Record<TopicId, (words: readonly Word[]) => boolean>> = {
  conflict: anyOf(
    `airstrike*, air strike*, air raid*, drone strike*, drone attack*, missile strike*, missile attack*, rocket attack*,
    israeli strike*, russian strike*, russian attack*, ukrainian strike*, shelling, ceasefire*, cease fire, insurgen*,
    us strikes, u s strikes, israel strikes, iran strikes, russia strikes, ukraine strikes, border clash*,
    militant*, militia*, rebels, jihadist*, peace talks, peace deal, peace plan, war crime*, ukraine war, war in ukraine,
    gaza war, iran war, sudan war, hamas, hezbollah, houthi*, boko haram, al shabaab, islamic state`,
  ),
  economy: anyOf(
    `central bank*, federal reserve, ecb, imf, bank of england, bank of japan, interest rate*, rate cut*, rate hike*,
    inflation, recession, gdp, tariff*, trade war, trade deficit, sovereign debt, bond yield*, unemployment, economy,
    economic growth, brent crude, oil prices`,
    'gig economy, fuel economy, premium economy, economy class, creator economy',
  ),
  cyber: anyOf(
    `cyberattack*, cyber, cybersecurity, cybercrim*, ransomware, malware, spyware, phishing, data breach*, hacker*,
    hacked, hacking, ddos, botnet*, zero day, cve`,
    'cyber monday, phone hacking',
  ),
  nuclear: anyOf(
    'nuclear, uranium enrichment, enriched uranium, iaea, plutonium, warhead*, denuclear*, nukes',
    'nuclear family, nuclear option, nuclear medicine',
  ),
  intelligence: anyOf(
    `espionage, counterintelligence, spy, spies, spying, cia, mi5, mi6, mossad, fsb, gchq, shin bet, intelligence agenc*,
    intelligence service*, intelligence chief*, intelligence officer*, intelligence official*, military intelligence,
    national intelligence, intelligence sharing`,
    'spy thriller*, spy drama*, spy movie*, spy film*, spy series, spy novel*, spy shots, spy photos, nysearca spy',
  ),
  maritime: anyOf(
    `naval, warship*, tanker*, coast guard, coastguard, maritime, shipping lane*, cargo ship*, container ship*,
    shadow fleet, hormuz, red sea, south china sea, suez canal, panama canal, taiwan strait, port strike, dockworkers`,
    'tanker truck*, tanker lorry, tanker driver*, water tanker*, milk tanker*, air tanker*, red sea film',
  ),
  military: anyOf(
    `military, troops, pentagon, nato, armed forces, air force, navy, fighter jet*, warplane*, missile test*,
    ballistic missile*, air defence*, air defense*, defence spending, defense spending, aircraft carrier*, conscription`,
    'old navy, navy blue, air force one, air force 1',
  ),
  sanctions: anyOf('sanctions, embargo*, export control*, export ban*, asset freeze, frozen assets, ofac'),
};

export function topicsOf(title: string): TopicId[] {
  const words = wordsOf(title);
  return TOPICS.filter((topic) => NAMES_TOPIC[topic](words));
}
