import { LimitArgument } from '../../../core/operation/argument-types.ts';
import { type Route, routeFor } from '../../../core/operation/operation.ts';
import { getChanges } from '../tools/get-changes.ts';
import { getIntelTimeline } from '../tools/get-intel-timeline.ts';
import { getNearby } from '../tools/get-nearby.ts';
import { getSimilarEvents } from '../tools/get-similar-events.ts';
import { searchIntelHistory } from '../tools/search-intel-history.ts';
import { createWatch, deleteWatch, listWatches } from '../tools/watches.ts';
import { listMostSevereChanges } from './most-severe.ts';

export const historyRoutes: readonly Route[] = [
  routeFor(getChanges, 'GET', 'memory'),
  listMostSevereChanges,
  routeFor(getNearby, 'GET', 'memory'),
  { ...routeFor(createWatch, 'POST', 'memory'), example: { name: 'Gulf', countries: ['IR', 'OM'] } },
  routeFor(listWatches, 'GET', 'memory'),
  { ...routeFor(deleteWatch, 'POST', 'memory'), example: { watch: 'Gulf' } },
  routeFor(searchIntelHistory, 'POST', 'intelligence', LimitArgument(20, { max: 64 })),
  routeFor(getIntelTimeline, 'GET', 'intelligence', LimitArgument(50, { max: 200 })),
  routeFor(getSimilarEvents, 'POST', 'intelligence', LimitArgument(10, { max: 32 })),
];
