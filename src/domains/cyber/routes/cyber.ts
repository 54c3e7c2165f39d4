import { Type } from '@sinclair/typebox';
import { FragmentArgument } from '../../../core/operation/fragment-argument.ts';
import { defineRoute } from '../../../core/operation/operation.ts';
import { Pagination, pageArguments, takePage } from '../../../core/operation/pagination.ts';
import { cyberThreats } from '../datasets/cyber-threats.ts';
import { THREAT_KINDS, Threat } from '../model/threat.ts';
import { filterThreats, threatArguments } from '../model/threat-filter.ts';

export const listCyberThreats = defineRoute({
  path: '/api/cyber/v1/list-cyber-threats',
  description: 'Botnet command servers and malware URLs, the most severe first.',
  access: 'key',
  input: {
    type: Type.Optional(FragmentArgument('CYBER_THREAT_TYPE_', THREAT_KINDS)),
    ...threatArguments,
    ...pageArguments(500, 1000),
  },
  output: Type.Object({ threats: Type.Array(Threat), pagination: Pagination }),
  reads: [cyberThreats],
  run(args, context) {
    const reading = context.read(cyberThreats);
    if (!reading.ok) return undefined;
    const { rows, pagination } = takePage(context, cyberThreats, filterThreats(reading.data, args, context), args);
    return { threats: rows, pagination };
  },
});
