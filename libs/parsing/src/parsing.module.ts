import { Module } from '@nestjs/common';
import { MetricsModule } from '#metrics';
import { StorageModule } from '#storage';
import { Parsing } from './parsing.ts';

@Module({ imports: [StorageModule, MetricsModule], providers: [Parsing], exports: [Parsing] })
export class ParsingModule {}
