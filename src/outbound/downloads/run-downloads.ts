import type { Download, ProviderRequest, Source } from '../../core/dataset/dataset.ts';
import type { Document } from '../../core/dataset/document.ts';
import type { ProviderKeys } from '../../core/dataset/provider.ts';
import { ProviderError } from '../../core/errors.ts';
import { sum } from '../../lib/collections.ts';
import { sha256 } from '../../lib/hash.ts';
import type { DataStore } from '../../store/data-store.ts';
import { bodyOf, type KeptDocument, type ReplyWithBody, slicedBodyOf } from '../../store/sources/kept-replies.ts';
import { HttpError, type ProviderClient } from './provider-client.ts';
import { addSecretsOf, redactBytes, redactText, type Secrets, secretsOf } from './redact.ts';
import { copyOf, MOST_KEPT_BYTES, NO_COPY } from './reply-copy.ts';
import { Timeouts } from './timeouts.ts';
import { charsetOf, type Reply } from './transport.ts';

export interface DownloadPlan {
  readonly keys: ProviderKeys;
  readonly startedAt: number;
  /** Takes the parts that the last run got from their kept replies, and asks only for the others. */
  readonly onlyMissing?: boolean;
  /** See `Timeouts`. */
  readonly passOver?: readonly string[];
  readonly onReply?: (headers: Headers) => void;
}

/** From this size a body is held compressed until it is read, since a run may have several. */
const LARGE_BODY = 16 * 1024 * 1024;

const isSound = (kept: ReplyWithBody | undefined): kept is ReplyWithBody =>
  kept?.status === 200 && kept.copy === 'whole' && kept.error === null;

/** The downloads of one run of a source. A 304 gives the kept bytes, so parsers never see the difference. */
export class RunDownloads {
  readonly failures: ProviderError[] = [];
  readonly timeouts: Timeouts;
  /** Whether a part has arrived that the last run lacked. */
  hasNewPart = false;
  private readonly replies = new Map<string, ReplyWithBody>();
  /** By a document or by its bytes, which a source may have put into a document of its own. */
  private readonly replyNames = new WeakMap<Document | Uint8Array, string>();
  private lastUnpacked: { readonly reply: ReplyWithBody; readonly bytes: Uint8Array } | undefined;
  private readonly secrets: Secrets;
  /** The validators of a bad reply would make every later one a 304. */
  private readonly mayReuse: boolean;
  private wasAnswered = false;

  constructor(
    private readonly providerClient: Pick<ProviderClient, 'send' | 'addressOf'>,
    private readonly store: DataStore,
    private readonly source: Source,
    private readonly plan: DownloadPlan,
  ) {
    this.timeouts = new Timeouts(source.provider, plan.passOver);
    this.secrets = secretsOf(source.provider, plan.keys);
    this.mayReuse = store.keptReplies.runOf(source.id)?.isAccepted === true;
  }

  readonly download: Download = async (request) => {
    addSecretsOf(request, this.secrets);
    const address = this.providerClient.addressOf(this.source.provider, request);
    addSecretsOf({ url: address }, this.secrets);
    const kept = this.store.keptReplies.get(this.source.id, request.name);
    const reusable = this.mayReuse && isSound(kept) ? kept : undefined;
    if (reusable && this.plan.onlyMissing) return this.documentOf(reusable);

    const isSameRequest = request.body === undefined && reusable?.urlHash === sha256(address);
    const cached = isSameRequest ? reusable : undefined;
    const validators = {
      ...(cached?.etag && { 'if-none-match': cached.etag }),
      ...(cached?.lastModified && { 'if-modified-since': cached.lastModified }),
    };
    try {
      const reply = await this.timeouts.guard(request, () =>
        this.providerClient.send(this.source.provider, request, validators),
      );
      this.wasAnswered = true;
      this.hasNewPart ||= !request.givesSecret && (kept?.status !== 200 || kept.error !== null);
      this.plan.onReply?.(reply.headers);
      return reply.status === 304 && cached
        ? this.documentOf({ ...cached, fetchedAt: this.plan.startedAt })
        : this.documentOf(
            this.toKeep(request, address, reply),
            request.mayRepeatKey ? redactBytes(reply.bytes, this.secrets) : reply.bytes,
          );
    } catch (error) {
      if (error instanceof ProviderError) this.noteFailure(request, address, error, kept);
      throw error;
    }
  };

  /** Stores the replies, with the documents that were made of them if the run got so far. */
  keep(documents: readonly Document[] = []): void {
    const { id } = this.source;
    const { keptReplies } = this.store;
    const described = documents.map((document): KeptDocument => {
      const fields = Object.keys(document).filter((field) => field !== 'bytes');
      const rest = Object.fromEntries(fields.map((field) => [field, Reflect.get(document, field)]));
      const traits = JSON.stringify(rest, (_, value) => (typeof value === 'string' ? this.redact(value) : value));
      return {
        ...JSON.parse(traits),
        reply: this.replyNames.get(document) ?? this.replyNames.get(document.bytes) ?? null,
      };
    });
    this.store.write(() => {
      if (this.wasAnswered) return keptReplies.replace(id, this.replies.values(), described);
      // Silence tells the operator less than the replies before it, which may still be parsed again.
      if (!keptReplies.runOf(id)) keptReplies.forget(id);
      else if (keptReplies.list(id).length > 0) return;
      for (const reply of this.replies.values()) keptReplies.put(id, reply);
    });
  }

  readonly redact = (text: string): string => redactText(text, this.secrets);

  /** Without `received`, the bytes are those of the kept copy. */
  private documentOf(reply: ReplyWithBody, received?: Uint8Array): Document {
    this.replies.set(reply.name, reply);
    if (reply.copy === 'whole' && reply.size >= LARGE_BODY) return this.packedDocument(reply);
    const bytes = received ?? bodyOf(reply);
    this.replyNames.set(bytes, reply.name);
    return { name: reply.name, bytes, charset: charsetOf(reply.contentType) };
  }

  private packedDocument(reply: ReplyWithBody): Document {
    const unpacked = (): Uint8Array => {
      if (this.lastUnpacked?.reply === reply) return this.lastUnpacked.bytes;
      this.lastUnpacked = undefined;
      Bun.gc(true);
      const bytes = bodyOf(reply);
      this.replyNames.set(bytes, reply.name);
      this.lastUnpacked = { reply, bytes };
      return bytes;
    };
    const document = {
      name: reply.name,
      get bytes() {
        return unpacked();
      },
      charset: charsetOf(reply.contentType),
    };
    this.replyNames.set(document, reply.name);
    // Not enumerable, so that a copy with other bytes does not take it along.
    return Object.defineProperty(document, 'slices', { value: (size: number) => slicedBodyOf(reply, size) });
  }

  private noteFailure(request: ProviderRequest, address: string, error: ProviderError, kept?: ReplyWithBody): void {
    this.failures.push(error);
    this.wasAnswered ||= error instanceof HttpError;
    const reply = error instanceof HttpError ? error.reply : undefined;
    const last = reply || !kept ? this.toKeep(request, address, reply) : kept;
    this.replies.set(request.name, { ...last, error: this.redact(error.message) });
  }

  private toKeep(request: ProviderRequest, address: string, reply: Reply | undefined): ReplyWithBody {
    const room = MOST_KEPT_BYTES - sum(this.replies.values().map(({ compressed }) => compressed.length));
    return {
      name: request.name,
      address: this.redact(address),
      status: reply?.status ?? null,
      fetchedAt: this.plan.startedAt,
      error: null,
      contentType: reply?.headers.get('content-type') ?? null,
      size: reply?.bytes.length ?? 0,
      urlHash: sha256(address),
      etag: reply?.headers.get('etag') ?? null,
      lastModified: reply?.headers.get('last-modified') ?? null,
      ...(reply ? copyOf(reply, request, this.secrets, room) : NO_COPY),
    };
  }
}
