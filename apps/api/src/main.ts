import { runRole } from '#common';
import { requireSetting } from '#settings';
import { chooseDriver } from '#storage';
import { requireUsableContext } from '#turns';
import { startApi } from './start-api.ts';

await runRole({
  name: 'api',
  checkSettings(settings) {
    for (const name of ['SERVICE_KEY', 'ADMIN_PASSWORD', 'SIGNING_SECRET'] as const)
      requireSetting(settings, name);
    chooseDriver(settings);
    requireUsableContext(settings);
  },
  start: startApi,
});
