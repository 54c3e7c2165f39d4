// Model-labelled word lists, in lower-case Latin letters.

import { wordSet } from '../text/text.ts';

export const LEGAL_FORMS = wordSet(`
  ab ag ao bhd bv ca cia cjsc co company compania corp corporation cv dmcc doo eirl est eood fz fzc fzco fze gmbh inc
  incorporated jsc kft kg limitada limited llc llp lp ltd ltda nv oao ojsc ooo oy pao pjs pjsc plc pt pte pty pvt rl sa sac
  sae sal sarl sas sdn sirketi sl spa sprl srl sro sti too tov wll zao`);

/** No word of a language starts or ends with one of these, so they are parted from any that they are joined to. */
export const UNMISTAKABLE_FORMS = 'cjsc ojsc pjsc jsc ooo oao llc ltda ltd gmbh fzco fze dmcc plc'.split(' ');

export const LEGAL_PHRASES = new RegExp(
  `\\b(${[
    '((public|open|closed|private) )?joint stock( company)?',
    '(with )?limited liability( company)?',
    '(public|private) limited',
    'free zone (establishment|company)',
    '((publichno|otkryto|zakryto)y?e )?aktsionernoy?e obsh(ch)?estvo',
    'obsh(ch)?estvo s ogranichenno[iyj] otvetstvennost[iyj]?u',
    'sociedad (anonima|limitada)',
    'societe anonyme',
    'anonim sirketi',
    'aktiengesellschaft',
    'sp z o ?o',
    'spolka z ograniczona odpowiedzialnoscia',
    'de cv',
    'de rl',
    's en c',
  ].join('|')})\\b`,
  'g',
);

/** Articles, links and titles, which writers add and drop freely. */
export const PARTICLES = wordSet(`
  al and ben bin bint da das de del der des di do dos du e el et for i ibn la las le les los of ould the ul van von wa y
  alhaj colonel dr general haj haji hajji maulana maulavi mawlawi mr mrs ms mullah mv mt prof qari shaikh shaykh sheikh sir`);

/** Common in the world's names, however rare in one list. */
export const GENERIC_WORDS = wordSet(`
  agency air airlines association bank capital center central commercial construction development electric electronics energy
  engineering enterprise enterprises exchange export finance financial foundation fund gas global group grupo holding holdings
  import industrial industries industry institute insurance international investment investments logistics management marine
  maritime national oil organization petroleum research resources service services shipping solutions systems technologies
  technology trade trading transport trust`);

/** What clerks write beside a name. */
export const NOTE_WORDS = wordSet(`
  account accounts acct aka archived attention attn billing block blocked branch closed customer dba deactivated delete deleted
  department dept division dormant dup duplicate ex fka former formerly hold hq imo inactive invoice not obsolete office old
  pay payable payables payment pending receivable ref remit supplier suspended use vendor
  gesperrt nicht filiale niederlassung bloque succursale bloqueado sucursal filial`);

export const ADDRESS_WORDS = wordSet(`
  ave avenida avenue bldg blvd boulevard box building calle carrera drive floor highway hwy lane plaza prospekt rd road rua rue
  st ste str strasse street suite ul ulitsa`);

export const SHORT_FORMS: ReadonlyMap<string, string> = new Map([
  ['bros', 'brothers'],
  ['centre', 'center'],
  ['grp', 'group'],
  ['intl', 'international'],
  ['md', 'muhammad'],
  ['mfg', 'manufacturing'],
  ['mohd', 'muhammad'],
  ['natl', 'national'],
  ['organisation', 'organization'],
]);
