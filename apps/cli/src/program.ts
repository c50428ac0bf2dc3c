import { readFileSync } from 'node:fs';
import { findPackageJSON } from 'node:module';
import { Command } from 'commander';

const manifest = readFileSync(String(findPackageJSON(import.meta.url)), 'utf8');
const { version, description } = JSON.parse(manifest) as { version: string; description: string };

const examples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

/** Each action imports its own code, so that no command pays for loading another. */
export const program = new Command('attache')
  .description(description)
  .version(version)
  .exitOverride()
  .showHelpAfterError('Add --help to see how it is used.')
  .addHelpText('after', examples('attache start', 'attache extract report.pdf', 'attache help session'))
  .addHelpText('after', '\nSettings come from the environment, then from a .env file in this folder.');

program
  .command('start')
  .description('run the API, a worker, and every server that is not configured')
  .addHelpText('after', examples('attache start', 'PORT=4000 DATA_DIR=/srv/attache attache start'))
  .action(async () => (await import('./commands/start.ts')).start());

program
  .command('api')
  .description('run one API against the configured servers')
  .addHelpText('after', examples('HOST=0.0.0.0 PORT=8080 attache api'))
  .action(async () => (await import('./commands/role.ts')).becomeRole('api'));

program
  .command('worker')
  .description('run one worker against the configured servers')
  .addHelpText('after', examples('WORKER_CONCURRENCY=4 attache worker'))
  .action(async () => (await import('./commands/role.ts')).becomeRole('worker'));

program
  .command('migrate')
  .description("bring the database's schema up to date")
  .addHelpText('after', examples('DATABASE_URL=postgres://attache@localhost/attache attache migrate'))
  .action(async () => (await import('./commands/migrate.ts')).migrateDatabase());

program
  .command('session')
  .description('print a token, then a sign-in link, for a user')
  .argument('<user>', "the host's own id for the user")
  .addHelpText(
    'after',
    examples('attache session user-42', 'ATTACHE_TOKEN=$(attache session user-42 | head -n 1)'),
  )
  .action(async (user: string) => (await import('./commands/session.ts')).printSession(user));

program
  .command('attach')
  .description("upload local files to a chat as ATTACHE_TOKEN's user, and wait until they are processed")
  .argument('<chat>', "the chat's id")
  .argument('<path...>', 'paths or file:// URIs')
  .option('--workspace <folder>', 'where relative paths start', '.')
  .option('--json', 'print the attachments as JSON')
  .addHelpText('after', examples('ATTACHE_TOKEN=… attache attach $CHAT report.pdf file:///srv/ledger.xlsx'))
  .action(async (chat: string, paths: string[], options: { workspace: string; json?: true }) =>
    (await import('./commands/attach.ts')).attach(chat, paths, options),
  );

program
  .command('locate')
  .description("print where an attachment's bytes lie, without reading them")
  .argument('<id>', "the attachment's id")
  .addHelpText('after', examples('attache locate 0b0e8c1e-5a53-4f0c-9d5e-6f1f3c6a2b7d'))
  .action(async (id: string) => (await import('./commands/locate.ts')).locate(id));

program
  .command('extract')
  .description('print what a model would be given for each file; needs no server')
  .argument('<file...>')
  .option('--json', 'print the text and the facts of each file as JSON')
  .addHelpText(
    'after',
    examples(
      'attache extract report.pdf ledger.xlsx',
      'HISTORY_CHARS=500000 attache extract --json book.pdf',
    ),
  )
  .action(async (files: string[], options: { json?: true }) =>
    (await import('./commands/extract.ts')).extractFiles(files, options),
  );
