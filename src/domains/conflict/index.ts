import type { Domain } from '../../core/catalogue.ts';
import { riskAssessments } from '../analysis/datasets/risk/assessment.ts';
import { publishedBaselines } from '../analysis/datasets/risk/baselines.ts';
import { countryRisk } from '../analysis/datasets/risk/country-risk.ts';
import { getConflictEvents } from '../analysis/tools/get-conflict-events.ts';
import { countryRiskRoute, getCountryRisk } from '../analysis/tools/get-country-risk.ts';
import { politicalStability } from './datasets/political-stability.ts';
import { acledEvents } from './datasets/recent/acled-events.ts';
import { gdeltReports } from './datasets/recent/gdelt-reports.ts';
import { openIncidents, recentIncidents } from './datasets/recent/recent-incidents.ts';
import { conflictHistory } from './datasets/ucdp/conflict-history.ts';
import { ucdpEvents } from './datasets/ucdp/ucdp-events.ts';
import { listAcledEvents, listIranEvents, listUcdpEvents, listUnrestEvents } from './routes/conflict.ts';

export const conflict: Domain = {
  name: 'conflict',
  datasets: [
    ucdpEvents,
    conflictHistory,
    gdeltReports,
    acledEvents,
    recentIncidents,
    openIncidents,
    politicalStability,
    publishedBaselines,
    riskAssessments,
    countryRisk,
  ],
  tools: [getConflictEvents, getCountryRisk],
  routes: [listUcdpEvents, listAcledEvents, listIranEvents, listUnrestEvents, countryRiskRoute],
};
