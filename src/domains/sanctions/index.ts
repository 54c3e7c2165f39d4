import type { Domain } from '../../core/catalogue.ts';
import { routeFor } from '../../core/operation/operation.ts';
import { sanctionedParties } from './datasets/parties.ts';
import { sanctionsPressure } from './datasets/pressure.ts';
import { LISTS } from './model/screening/lists.ts';
import { listSanctionsPressure, lookupSanctionEntity } from './routes/sanctions.ts';
import { getSanctionsData } from './tools/get-sanctions-data.ts';
import { screenSanctions } from './tools/screen-sanctions.ts';

export const sanctions: Domain = {
  name: 'sanctions',
  datasets: [...Object.values(LISTS), sanctionedParties, sanctionsPressure],
  tools: [getSanctionsData, screenSanctions],
  routes: [listSanctionsPressure, lookupSanctionEntity, routeFor(screenSanctions, 'POST', 'sanctions')],
};
