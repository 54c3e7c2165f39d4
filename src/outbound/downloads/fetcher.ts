import type { Download, Fetcher } from '../../core/dataset/dataset.ts';
import type { ProviderKeys } from '../../core/dataset/provider.ts';
import { ProviderError } from '../../core/errors.ts';

/** The means to fetch for one run or lookup. The failures that `tryDownload` swallows are added to `failures`. */
export function fetcherOf(download: Download, keys: ProviderKeys, failures: ProviderError[]): Fetcher {
  return {
    keys,
    download,
    tryDownload: (request) =>
      download(request).catch((error: unknown) => {
        if (!(error instanceof ProviderError)) throw error;
        failures.push(error);
        return undefined;
      }),
  };
}
