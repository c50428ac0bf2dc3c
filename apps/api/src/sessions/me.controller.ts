import { Controller, Delete, Get } from '@nestjs/common';
import { InjectSettings } from '#common';
import { ACCEPTED_TYPES, isOnlyPixels } from '#extraction';
import { ModelRegistry } from '#models';
import { Sessions, type Caller } from '#sessions';
import type { Settings } from '#settings';
import { TheCaller } from '../access/request-scope.ts';
import { Operation } from '../openapi/operation.ts';
import { MeDto } from './me.dto.ts';

@Controller('v1/me')
export class MeController {
  constructor(
    private readonly models: ModelRegistry,
    private readonly sessions: Sessions,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  @Get()
  @Operation("The user's id, model, limits and accepted types", { gives: MeDto })
  async getMe(@TheCaller() caller: Caller): Promise<MeDto> {
    const { settings } = this;
    const model = this.models.resolve(caller.model);
    const { sees: vision, tools } = await this.models.abilities(model);
    const pictures = vision || this.models.canDescribe;
    return {
      userId: caller.externalUserId,
      model: model.name,
      abilities: { turns: model.provider !== 'external', vision, pictures, tools },
      limits: {
        maxAttachmentMb: caller.maxAttachmentMb,
        maxAttachmentsPerMessage: caller.maxAttachmentsPerMessage,
        unsentFiles: settings.UNSENT_FILES,
        userStorageMb: settings.USER_STORAGE_MB,
        historyChars: settings.HISTORY_CHARS,
        contextChars: Math.min(model.contextChars ?? Infinity, settings.CONTEXT_CHARS),
        maxScanPages: settings.MAX_SCAN_PAGES,
        maxPictures: settings.MAX_PICTURES,
      },
      acceptedTypes: ACCEPTED_TYPES.filter(({ format }) => pictures || !isOnlyPixels(format)).map(
        ({ mimeType }) => mimeType,
      ),
    };
  }

  @Delete('session')
  @Operation("Sign out: end the caller's own session, with its sockets, addresses and running turn")
  endSession(@TheCaller() caller: Caller): Promise<void> {
    return this.sessions.revoke(caller.sessionId);
  }
}
