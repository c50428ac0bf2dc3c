import { Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR, APP_PIPE } from '@nestjs/core';
import { AttachmentsModule } from '#attachments';
import { CleanupModule } from '#cleanup';
import { SubscriberModule } from '#common';
import { ContentModule } from '#content';
import { ConversationsModule, LeasesModule } from '#conversations';
import { FilesModule } from '#files';
import { ModelsModule } from '#models';
import { SessionsModule, SessionWatchModule } from '#sessions';
import { StorageModule } from '#storage';
import { ToolsModule } from '#tools';
import { TurnsModule } from '#turns';
import { UploadsModule } from '#uploads';
import { AccessGuard } from './access/access.guard.ts';
import { AttachmentsController } from './attachments/attachments.controller.ts';
import { ContentController } from './content/content.controller.ts';
import { DownloadsController } from './content/downloads.controller.ts';
import { ChatSearchController, CitationsController } from './content/search.controller.ts';
import { TablesController } from './content/tables.controller.ts';
import { ConversationsController } from './conversations/conversations.controller.ts';
import { EventsGateway } from './events/events.gateway.ts';
import { Draining } from './http/draining.ts';
import { JsonBodyInterceptor } from './http/json-body.interceptor.ts';
import { ProblemFilter } from './http/problem.filter.ts';
import { validationPipe } from './http/validation.ts';
import { McpController } from './mcp/mcp.controller.ts';
import { MessagesController } from './messages/messages.controller.ts';
import { HealthController } from './operations/health.controller.ts';
import { MetricsController } from './operations/metrics.controller.ts';
import { OverdueFiles } from './operations/overdue-files.ts';
import { RenderController } from './render/render.controller.ts';
import { ResourcesController } from './resources/resources.controller.ts';
import { HostController } from './sessions/host.controller.ts';
import { MeController } from './sessions/me.controller.ts';
import { TurnsController } from './turns/turns.controller.ts';
import { UploadReceiver } from './uploads/upload-receiver.ts';
import { UploadsController } from './uploads/uploads.controller.ts';

@Module({
  imports: [
    SessionsModule,
    SessionWatchModule,
    ConversationsModule,
    AttachmentsModule,
    UploadsModule,
    FilesModule,
    ContentModule,
    LeasesModule,
    ToolsModule,
    TurnsModule,
    CleanupModule,
    StorageModule,
    ModelsModule,
    SubscriberModule,
  ],
  controllers: [
    HostController,
    MeController,
    ConversationsController,
    UploadsController,
    AttachmentsController,
    ContentController,
    TablesController,
    ChatSearchController,
    CitationsController,
    DownloadsController,
    ResourcesController,
    MessagesController,
    TurnsController,
    RenderController,
    McpController,
    HealthController,
    MetricsController,
  ],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_INTERCEPTOR, useClass: JsonBodyInterceptor },
    { provide: APP_PIPE, useValue: validationPipe },
    { provide: APP_FILTER, useClass: ProblemFilter },
    UploadReceiver,
    EventsGateway,
    Draining,
    OverdueFiles,
  ],
})
export class ApiModule {}
