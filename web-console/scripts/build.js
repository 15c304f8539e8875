// What Maven runs. Every build of the server comes through here, so npm is left out unless something has changed.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

// A test that starts the server may cause the build, and would otherwise get React's slow development bundle.
const env = { ...process.env, NODE_ENV: 'production' };

/** A directory's own time counts too, since that is all that deleting a file changes. */
function lastChange(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return 0;
  const children = stats.isDirectory() ? readdirSync(path).map((name) => lastChange(join(path, name))) : [];
  return Math.max(stats.mtimeMs, ...children);
}

function make(output, sources, command) {
  if (sources.some((source) => lastChange(source) > lastChange(output))) execSync(command, { stdio: 'inherit', env });
}

make(
  'node_modules/.package-lock.json',
  ['package-lock.json'],
  'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error',
);
make(
  'target/dist/index.html',
  ['src', 'index.html', 'package-lock.json', 'vite.config.ts', '../examples'],
  'npm run --silent build -- --logLevel warn',
);
