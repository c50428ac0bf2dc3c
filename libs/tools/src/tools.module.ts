import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { ContentModule } from '#content';
import { Toolbox } from './toolbox.ts';

@Module({ imports: [AttachmentsModule, ContentModule], providers: [Toolbox], exports: [Toolbox] })
export class ToolsModule {}
