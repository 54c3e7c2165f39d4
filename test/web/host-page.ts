// Runs in the browser: a host built on the official bridge, which like Claude sends nothing until the view is ready.
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';

const openedLinks: string[] = [];

async function openView(html: string, hostContext: object): Promise<void> {
  const frame = Object.assign(document.createElement('iframe'), { title: 'View' });
  frame.sandbox.add('allow-scripts');
  frame.style.cssText = 'display: block; width: 100%; height: 50px; border: 0';
  document.body.style.margin = '0';
  document.body.replaceChildren(frame);
  const bridge = new AppBridge(null, { name: 'test host', version: '1' }, { openLinks: {} }, { hostContext });
  bridge.onsizechange = ({ height }) => frame.style.setProperty('height', `${height}px`);
  bridge.onopenlink = async ({ url }) => {
    openedLinks.push(url);
    return {};
  };
  const ready = new Promise((resolve) => bridge.addEventListener('initialized', resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  await ready;
  Object.assign(window, { bridge });
}

Object.assign(window, { openView, openedLinks });
