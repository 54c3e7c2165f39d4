import type { Domain } from '../../core/catalogue.ts';
import { currentReports } from './datasets/current-reports.ts';
import { filingSearch } from './datasets/filing-search.ts';
import { earningsSurprises, marketProfile } from './datasets/market-profile.ts';
import { registrants, secTickers } from './datasets/registrants.ts';
import { submissions } from './datasets/submissions.ts';
import { getCompanyEnrichment, listCompanySignals, listMaterialEvents, searchSecFilings } from './routes/companies.ts';
import { getCompanyIntelligence } from './tools/get-company-intelligence.ts';

export const companies: Domain = {
  name: 'companies',
  datasets: [secTickers, registrants, currentReports],
  lookups: [submissions, filingSearch, marketProfile, earningsSurprises],
  tools: [getCompanyIntelligence],
  routes: [getCompanyEnrichment, listCompanySignals, searchSecFilings, listMaterialEvents],
};
