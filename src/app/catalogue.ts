import { buildCatalogue, type Catalogue } from '../core/catalogue.ts';
import { DOMAINS } from './domains.ts';

export const catalogue: Catalogue = buildCatalogue(await Promise.all(Object.values(DOMAINS).map((load) => load())));
