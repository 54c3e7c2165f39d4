import { defineBundled } from '../../../core/dataset/dataset.ts';

/** ICAO type designators. An airliner's is left out even where a tanker or a patrol aircraft shares it (A332, B762, B738). */
const MODELS_BY_ROLE = {
  FIGHTER:
    'F4 F5 F14 F15 F16 F18 F18H F18S F22 F35 VF35 A10 EUFI RFAL MIR2 SB39 TOR HAR MG29 MG31 SU24 SU25 SU27 SU30 SU34 SU35 J10',
  BOMBER: 'B1 B2 B52 TU22 TU95 T160 T22M',
  TRANSPORT: 'C17 C5 C5M C130 C30J C160 C27J C295 CN35 A400 C2 KC2 E390 IL76 A124 AN12 AN26 AN32 AN72 Y20',
  TANKER: 'K35R K35E KC10 DC10 KC46 K46 MRTT IL78',
  AWACS: 'E3TF E3CF E2 E737 E767 A50',
  RECONNAISSANCE: 'R135 U2 E8',
  HELICOPTER:
    'H60 H47 H53 H53S H64 UH1 UH1Y V22 NH90 EH10 LYNX PUMA AS32 EC25 EC35 EC45 A139 A169 A109 B212 B412 MI8 MI24 TIGR',
  DRONE: 'Q1 Q4 Q9 HRON BTB2',
  PATROL: 'P8 P3 P1 ATLA',
  SPECIAL_OPS: '',
  VIP: 'GLF4 GLF5 GLF6 FA7X F900',
} as const;

/** Callsign prefixes. They count only with an address of that country, because tactical callsigns are reused. */
const OPERATORS = {
  USAF: { country: 'US', prefixes: 'RCH SAM SPAR' },
  USN: { country: 'US', prefixes: 'CNV NAVY' },
  USMC: { country: 'US', prefixes: 'MARINE' },
  USA: { country: 'US', prefixes: 'PAT ARMY' },
  RAF: { country: 'GB', prefixes: 'RRR RFR' },
  RN: { country: 'GB', prefixes: 'NVY' },
  FAF: { country: 'FR', prefixes: 'CTM FAF' },
  GAF: { country: 'DE', prefixes: 'GAF' },
  PLAAF: { country: 'CN', prefixes: '' },
  PLAN: { country: 'CN', prefixes: '' },
  VKS: { country: 'RU', prefixes: 'RFF' },
  IAF: { country: 'IL', prefixes: 'IAF' },
  // NATO's own aircraft are registered in Luxembourg.
  NATO: { country: 'LU', prefixes: 'NATO' },
} as const;

/** Blocks of 24-bit addresses, from ICAO Annex 10, volume III. */
const ADDRESS_BLOCKS = `
  ZA 008000 00ffff, EG 010000 017fff, MA 020000 027fff, QA 06a000 06a3ff, DZ 0a0000 0a7fff, CO 0ac000 0acfff,
  MX 0d0000 0d7fff, VE 0d8000 0dffff, RU 100000 1fffff, IT 300000 33ffff, ES 340000 37ffff, FR 380000 3bffff,
  DE 3c0000 3fffff, GB 400000 43ffff, AT 440000 447fff, BE 448000 44ffff, BG 450000 457fff, DK 458000 45ffff,
  FI 460000 467fff, GR 468000 46ffff, HU 470000 477fff, NO 478000 47ffff, NL 480000 487fff, PL 488000 48ffff,
  PT 490000 497fff, CZ 498000 49ffff, RO 4a0000 4a7fff, SE 4a8000 4affff, CH 4b0000 4b7fff, TR 4b8000 4bffff,
  IE 4ca000 4cafff, LU 4d0000 4d03ff, UA 508000 50ffff, BY 510000 5103ff, KW 706000 706fff, OM 70c000 70c3ff,
  SA 710000 717fff, KR 718000 71ffff, KP 720000 727fff, IQ 728000 72ffff, IR 730000 737fff, IL 738000 73ffff,
  JO 740000 747fff, MY 750000 757fff, PH 758000 75ffff, PK 760000 767fff, SG 768000 76ffff, SY 778000 77ffff,
  CN 780000 7bffff, AU 7c0000 7fffff, IN 800000 83ffff, JP 840000 87ffff, TH 880000 887fff, VN 888000 88ffff,
  BH 894000 894fff, AE 896000 896fff, TW 899000 8993ff, ID 8a0000 8a7fff, US a00000 afffff, CA c00000 c3ffff,
  NZ c80000 c87fff, AR e00000 e3ffff, BR e40000 e7ffff, CL e80000 e80fff`;

const keysOf = <K extends string>(table: Record<K, unknown>): K[] => Object.keys(table) as K[];

export const AIRCRAFT_TYPES = [...keysOf(MODELS_BY_ROLE), 'UNKNOWN' as const].map(
  (role) => `MILITARY_AIRCRAFT_TYPE_${role}` as const,
);
export const MILITARY_OPERATORS = [...keysOf(OPERATORS), 'OTHER' as const].map(
  (name) => `MILITARY_OPERATOR_${name}` as const,
);

export const aircraftIdentities = defineBundled({
  id: 'aircraft-identities',
  citation: "Roles by type, operators by callsign, and ICAO's address blocks. Model-labelled from general knowledge.",
  compiledOn: '2026-12-25',
  data: {
    typeByModel: new Map(
      keysOf(MODELS_BY_ROLE).flatMap((role) =>
        MODELS_BY_ROLE[role].split(' ').map((model) => [model, `MILITARY_AIRCRAFT_TYPE_${role}` as const]),
      ),
    ),
    /** By `country prefix`. */
    operatorByCallsign: new Map(
      keysOf(OPERATORS).flatMap((name) => {
        const { country, prefixes } = OPERATORS[name];
        return prefixes.split(' ').map((prefix) => [`${country} ${prefix}`, `MILITARY_OPERATOR_${name}` as const]);
      }),
    ),
    addressBlocks: ADDRESS_BLOCKS.split(',').map((block) => {
      const [country = '', first = '', last = ''] = block.trim().split(' ');
      return { country, first, last };
    }),
  },
});
