import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ToolForm } from '../../core/console/console-setup.ts';
import { shellWord } from '../../lib/text/text.ts';
import { AnyShape } from '../ui/any-shape.tsx';
import { asWords } from '../ui/format.ts';
import type { Arguments, Outcome } from '../ui/outcome.ts';
import { Blank, Chip } from '../ui/parts.tsx';
import { type View, ViewFrame } from '../ui/view.tsx';
import { VIEWS } from './all-views.ts';
import { Copyable } from './copyable.tsx';
import { Fields, readArguments } from './schema-form.tsx';
import { SETUP, SOURCES_URL } from './setup.ts';
import { useSubmit } from './submit.ts';
import { WebhookSecrets } from './webhook-secrets.tsx';

const FIRST_TOOL = 'get_country_risk';

interface Run {
  readonly number: number;
  readonly input: Arguments;
  readonly outcome: Outcome;
}

function curlFor({ name }: ToolForm, args: Arguments): string {
  const message = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } };
  return `curl ${SETUP.publicUrl}/mcp -H "X-API-Key: $WM_KEY" \\\n  -d ${shellWord(JSON.stringify(message))}`;
}

function viewOf({ view, title, input }: ToolForm): View {
  const unlisted = Object.keys(input.properties ?? {});
  return view ? VIEWS[view] : { title, unlisted, Body: ({ answer }) => <AnyShape value={answer} /> };
}

function Result({ tool, run: { number, input, outcome } }: { tool: ToolForm; run: Run }): VNode {
  const [isJson, setJson] = useState(false);
  const hasAnswer = 'answer' in outcome;
  return (
    <>
      {hasAnswer && (
        <div class="row">
          <Chip isOn={!isJson} onClick={() => setJson(false)}>
            View
          </Chip>
          <Chip isOn={isJson} onClick={() => setJson(true)}>
            JSON
          </Chip>
        </div>
      )}
      {hasAnswer && isJson ? (
        <ViewFrame key="json" heading="h2" view={JSON_VIEW} outcome={{ ...outcome, kind: 'answered' }} input={{}} />
      ) : (
        <ViewFrame
          key={number}
          heading="h2"
          view={viewOf(tool)}
          outcome={outcome}
          input={input}
          sourcesUrl={SOURCES_URL}
        />
      )}
    </>
  );
}

const JSON_VIEW: View = { title: 'JSON', Body: ({ answer }) => <Copyable text={JSON.stringify(answer, null, 2)} /> };

function KeyHelp(): VNode {
  return (
    <p class="facts">
      <code>$WM_KEY</code> stands for your API key: run <code>export WM_KEY=wm_…</code> first.{' '}
      {SETUP.isDemo ? (
        'The demo printed one when it started.'
      ) : (
        <a href={`${SETUP.base}/account`}>Make a key on your account page</a>
      )}
    </p>
  );
}

function Workbench({ tool }: { tool: ToolForm }): VNode {
  const [args, setArgs] = useState<Arguments>(tool.example ?? {});
  const [run, setRun] = useState<Run>();
  const { isBusy, submit } = useSubmit(tool.writes);
  // Only a change to the form makes it another request.
  const isDone = tool.writes && run?.input === args && 'answer' in run.outcome;

  async function start(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const started = { number: (run?.number ?? 0) + 1, input: args };
    setRun({ ...started, outcome: { kind: 'waiting' } });
    const outcome = await submit(tool.name, args);
    if (outcome) setRun({ ...started, outcome });
  }

  return (
    <>
      <form
        class="card fields"
        onSubmit={start}
        onInput={({ currentTarget }) => setArgs(readArguments(tool.input, new FormData(currentTarget)))}
      >
        <p class="small">
          <span class="muted">What an agent reads: </span>
          {tool.description}
        </p>
        <Fields schema={tool.input} values={tool.example} />
        <button type="submit" class="primary" disabled={isBusy || isDone}>
          Run
        </button>
        {isDone && <p class="facts">It is done. Change the form to run it again.</p>}
        {tool.spends && (
          <p class="facts">It may ask a provider or a model, so a run takes one call from your daily allowance.</p>
        )}
      </form>
      <div class="stack outcome">
        <WebhookSecrets />
        <section class="card stack tight">
          <h2>The same call with curl</h2>
          <Copyable text={curlFor(tool, args)} />
          <KeyHelp />
        </section>
        <section class="card stack tight answer" aria-label="Answer">
          {run ? <Result tool={tool} run={run} /> : <Blank>Run the tool to see its answer here.</Blank>}
        </section>
      </div>
    </>
  );
}

export function Try(): VNode {
  const [name, setName] = useState(new URLSearchParams(location.search).get('tool'));
  const named = (wanted: string | null): ToolForm | undefined => SETUP.tools.find((one) => one.name === wanted);
  const tool = named(name) ?? named(FIRST_TOOL);

  function choose(chosen: string): void {
    history.replaceState(null, '', `?${new URLSearchParams({ tool: chosen })}`);
    setName(chosen);
  }

  return (
    <>
      <div class="heading">
        <h1>Try</h1>
        <p class="muted">Call any of the {SETUP.tools.length} tools, as an agent would.</p>
      </div>
      <div class="bench">
        <label class="card picker">
          Tool
          <select value={tool?.name} onChange={({ currentTarget }) => choose(currentTarget.value)}>
            {[...Map.groupBy(SETUP.tools, ({ domain }) => domain)].map(([domain, tools]) => (
              <optgroup key={domain} label={asWords(domain)}>
                {tools.map((one) => (
                  <option key={one.name}>{one.name}</option>
                ))}
              </optgroup>
            ))}
          </select>
        </label>
        {tool && <Workbench key={tool.name} tool={tool} />}
      </div>
    </>
  );
}
