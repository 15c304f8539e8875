import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

export interface Server {
  url: string;
  /** Where specs may read files. */
  importDirectory: string;
  stop: () => Promise<void>;
}

/** Starts a real server, with no tables, on a free port. The launcher builds it first if it must. */
export async function startServer(): Promise<Server> {
  const directory = mkdtempSync(join(tmpdir(), 'henge-console-'));
  const importDirectory = join(directory, 'import');
  mkdirSync(importDirectory);
  const flags = [
    '--no-warm-up',
    '--port=0',
    '--pg-port=0',
    `--data-dir=${directory}/data`,
    `--import-dir=${importDirectory}`,
    '--allow-address=127.0.0.1',
  ];
  const child = spawn(resolve('../henge'), ['serve', ...flags], { env: { ...process.env, JAVA_OPTS: '-Xmx512m' } });
  const exited = once(child, 'exit');
  let log = '';
  child.stderr.on('data', (text: Buffer) => (log += text.toString()));
  async function stop(): Promise<void> {
    child.kill();
    await exited;
    rmSync(directory, { recursive: true });
  }
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\/\/[\d.:]+/.exec(line)?.[0];
    if (url) return { url, importDirectory, stop };
  }
  await stop();
  throw new Error(`The server did not start:\n${log}`);
}
