import { defineDerived } from '../../../core/dataset/dataset.ts';
import { rowsOf } from '../../../core/dataset/reading.ts';
import { awsServices } from './aws-services.ts';
import { gcpServices } from './gcp-services.ts';
import { SERVICE_STATES, type Service } from './service.ts';
import { statuspageServices } from './statuspage-services.ts';

const rank = ({ status }: Service): number => SERVICE_STATES.indexOf(status);

function withoutReassurance(service: Service): Service {
  if (service.status !== 'operational') return service;
  return { ...service, status: 'unknown', description: 'It was operational when last read, which is too long ago.' };
}

/** The worst first. */
export const serviceStatuses = defineDerived({
  id: 'service-statuses',
  inputs: { aws: awsServices, gcp: gcpServices, pages: statuspageServices },
  derive: (inputs): Service[] =>
    Object.values(inputs)
      .flatMap((input) => (input.state === 'stale' ? rowsOf(input).map(withoutReassurance) : rowsOf(input)))
      .sort((a, b) => rank(a) - rank(b)),
});
