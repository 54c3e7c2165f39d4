import type { ConsoleSetup } from '../../core/console/console-setup.ts';

export const ROOT = document.querySelector('main') as HTMLElement;

export const SETUP: ConsoleSetup = JSON.parse(ROOT.dataset.setup ?? '');

export const SOURCES_URL = `${SETUP.base}/sources`;
