import { Module } from '@nestjs/common';
import { Readings } from './readings.ts';
import { TextChunks } from './text-chunks.ts';

@Module({ providers: [Readings, TextChunks], exports: [Readings, TextChunks] })
export class TextsModule {}
