import { NestFactory } from '@nestjs/core';
import { CommonModule, nestLogger, runRole } from '#common';
import { missingOcrLanguages } from '#extraction';
import { SettingsError } from '#settings';
import { chooseDriver } from '#storage';
import { WorkerModule } from './worker.module.ts';

await runRole({
  name: 'worker',
  checkSettings(settings) {
    chooseDriver(settings);
    const packages = missingOcrLanguages(settings.OCR_LANGUAGES).map((code) => `@tesseract.js-data/${code}`);
    if (packages.length > 0)
      throw new SettingsError(`Bad setting OCR_LANGUAGES: first npm install ${packages.join(' ')}`);
  },
  start: (foundation) =>
    NestFactory.createApplicationContext(
      { module: WorkerModule, imports: [CommonModule.on(foundation)] },
      { logger: nestLogger, abortOnError: false },
    ),
});
