import { expect, test } from 'bun:test';
import type { Download, ProviderRequest } from '../../src/core/dataset/dataset.ts';
import { bearerHeader } from '../../src/providers/client-credentials.ts';
import { documentOf } from '../support/folders.ts';

test.each([
  [{ basic: 'id:secret' }, 'Basic aWQ6c2VjcmV0', 'grant_type=client_credentials'],
  [{ form: { client_secret: 'a&b' } }, undefined, 'grant_type=client_credentials&client_secret=a%26b'],
])('a token is asked for with %j', async (credentials, authorization, body) => {
  const sent: ProviderRequest[] = [];
  const download: Download = async (request) => {
    sent.push(request);
    return documentOf(request.name, { access_token: 'granted' });
  };
  expect(await bearerHeader(download, 'https://auth.example/token', credentials)).toEqual({
    authorization: 'Bearer granted',
  });
  expect(sent.map((request) => [request.headers?.authorization, request.body])).toEqual([[authorization, body]]);
});
