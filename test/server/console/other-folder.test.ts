import { expect, test } from 'bun:test';
import { join } from 'node:path';
import { startProgram } from '../../support/commands.ts';
import { tempPath } from '../../support/folders.ts';

// Bun takes its JSX settings from the working directory, so each .tsx file that the server loads must name its own.
test('run from source in the folder of a React project, it still draws its pages', async () => {
  const cwd = tempPath();
  await Bun.write(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions: { jsx: 'react-jsx' } }));
  const server = await startProgram(tempPath(), ['serve'], { cwd });
  expect(await (await fetch(`${server.url}/signin`)).text()).toContain('<h1>Sign in</h1>');
  expect(await server.stop()).toBe(0);
});
