import { defineDerived } from '../../../core/dataset/dataset.ts';
import { rowsOf } from '../../../core/dataset/reading.ts';
import { compareThreats, type Threat } from '../model/threat.ts';
import { c2IntelServers } from './c2intel-servers.ts';
import { feodoServers } from './feodo-servers.ts';
import { urlhausUrls } from './urlhaus-urls.ts';

/** The most severe first. Only Feodo Tracker's rows have a country. */
export const cyberThreats = defineDerived({
  id: 'cyber-threats',
  inputs: { feodo: feodoServers, urlhaus: urlhausUrls, c2intel: c2IntelServers },
  derive: (inputs): Threat[] => Object.values(inputs).flatMap(rowsOf).sort(compareThreats),
});
