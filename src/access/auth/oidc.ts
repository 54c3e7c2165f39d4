import type * as OAuth from 'oauth4webapi';
import { InputError } from '../../core/errors.ts';
import { isLoopbackUrl } from '../../lib/addresses.ts';
import { newSecret, sha256 } from '../../lib/hash.ts';
import { SECOND } from '../../lib/time/time.ts';
import type { User } from '../../store/state/users.ts';
import type { Access } from '../access.ts';
import type { OidcSettings } from '../settings.ts';
import { ACCOUNT_DISABLED } from './sessions.ts';

const DEADLINE = 10 * SECOND;

interface Identity {
  readonly subject: string;
  readonly email: unknown;
  readonly isVerified: boolean;
}

/** Google does not undo the escaping that the standard asks for in a Basic header, so the form is preferred. */
function clientProofs(
  oauth: typeof OAuth,
  { token_endpoint_auth_methods_supported: methods = [] }: OAuth.AuthorizationServer,
  secret: string | undefined,
): [OAuth.ClientAuth, OAuth.ClientAuth?] {
  if (!secret) return [oauth.None()];
  const [post, basic] = [oauth.ClientSecretPost(secret), oauth.ClientSecretBasic(secret)];
  if (!methods.includes('client_secret_post')) return [basic];
  return methods.includes('client_secret_basic') ? [post, basic] : [post];
}

/** A provider may offer both ways, yet hold each client to the one that it was registered with. The code is then unspent. */
async function isClientRefused(reply: Response): Promise<boolean> {
  return reply.status === 401 || (reply.status === 400 && (await reply.clone().text()).includes('invalid_client'));
}

/** Sign-in through the operator's OpenID Connect provider. One secret, which the browser keeps, yields state, nonce and verifier. */
export class OidcSignIn {
  private readonly callbackUrl: string;

  constructor(
    private readonly access: Access,
    private readonly settings: OidcSettings,
  ) {
    this.callbackUrl = `${access.publicUrl}/signin/oidc/callback`;
  }

  async begin(): Promise<{ url: string; secret: string }> {
    const secret = newSecret();
    return this.withProvider(async (oauth, provider) => {
      const url = new URL(provider.authorization_endpoint ?? '');
      const parameters = {
        client_id: this.settings.clientId,
        redirect_uri: this.callbackUrl,
        response_type: 'code',
        scope: 'openid email',
        state: sha256(`state ${secret}`),
        nonce: sha256(`nonce ${secret}`),
        code_challenge: await oauth.calculatePKCECodeChallenge(secret),
        code_challenge_method: 'S256',
      };
      for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
      return { url: url.href, secret };
    });
  }

  async finish(callback: URLSearchParams, secret: string, address: string): Promise<User> {
    const user = await this.accountOf(await this.identify(callback, secret), address);
    if (user.disabledAt !== null) throw new InputError(ACCOUNT_DISABLED);
    return user;
  }

  private identify(callback: URLSearchParams, secret: string): Promise<Identity> {
    const { clientId, clientSecret } = this.settings;
    const client = { client_id: clientId };
    return this.withProvider(async (oauth, provider, options) => {
      const parameters = oauth.validateAuthResponse(provider, client, callback, sha256(`state ${secret}`));
      const exchange = (proof: OAuth.ClientAuth): Promise<Response> =>
        oauth.authorizationCodeGrantRequest(provider, client, proof, parameters, this.callbackUrl, secret, options);
      const [preferred, other] = clientProofs(oauth, provider, clientSecret);
      const first = await exchange(preferred);
      const reply = other && (await isClientRefused(first)) ? await exchange(other) : first;
      const expected = { expectedNonce: sha256(`nonce ${secret}`), requireIdToken: true };
      const tokens = await oauth.processAuthorizationCodeResponse(provider, client, reply, expected);
      const idToken = oauth.getValidatedIdTokenClaims(tokens) as OAuth.IDToken;
      // The standard puts the address in the UserInfo reply, and many providers put it in the ID token too.
      const claims = idToken.email
        ? idToken
        : await oauth.processUserInfoResponse(
            provider,
            client,
            idToken.sub,
            await oauth.userInfoRequest(provider, client, tokens.access_token, options),
          );
      const isVerified =
        claims.email_verified === true || (this.settings.trustsEmail && claims.email_verified !== false);
      return { subject: `${provider.issuer} ${idToken.sub}`, email: claims.email, isVerified };
    });
  }

  private async accountOf({ subject, email, isVerified }: Identity, address: string): Promise<User> {
    const { state, accounts } = this.access;
    const known = await state.users.byOidcSubject(subject);
    if (known) return known;
    if (typeof email !== 'string' || !isVerified) {
      throw new InputError(
        'Your sign-in provider did not vouch for your e-mail address. Ask the operator of this server.',
      );
    }
    const holder = await state.users.byEmail(email);
    // Whoever signed up with this address may not own it, and would keep their way in to the account.
    const user = holder?.verifiedAt === null ? undefined : holder;
    if (!user && this.settings.createsAccounts) {
      return accounts.add({ email, joinedBy: 'oidc', oidcSubject: subject }, { name: 'single sign-on', address });
    }
    if (!user)
      throw new InputError(
        `${email} has no ${holder ? 'verified ' : ''}account here. Ask the operator of this server for one.`,
      );
    if (user.oidcSubject?.startsWith(`${subject.split(' ')[0]} `)) {
      throw new InputError(`The account ${user.email} signs in another way. Ask the operator of this server.`);
    }
    await state.users.change(user.id, { oidcSubject: subject });
    return user;
  }

  private async withProvider<T>(
    work: (oauth: typeof OAuth, provider: OAuth.AuthorizationServer, options: object) => Promise<T>,
  ): Promise<T> {
    const oauth = await import('oauth4webapi');
    const issuer = new URL(this.settings.issuer);
    const options = { signal: AbortSignal.timeout(DEADLINE), [oauth.allowInsecureRequests]: isLoopbackUrl(issuer) };
    try {
      const provider = await oauth.processDiscoveryResponse(issuer, await oauth.discoveryRequest(issuer, options));
      return await work(oauth, provider, options);
    } catch (error) {
      // The error's other fields may hold tokens.
      this.access.log.warn(
        { cause: String(error), code: Reflect.get(Object(error), 'error') },
        'single sign-on failed',
      );
      throw new InputError("Single sign-on failed or was cancelled. Try again; the server's log has the cause.");
    }
  }
}
