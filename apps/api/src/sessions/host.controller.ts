import { Body, Controller, Delete, Param, Post, Put } from '@nestjs/common';
import { invalidArgs } from '#common';
import { ModelRegistry } from '#models';
import { Sessions, Users } from '#sessions';
import { OpenTo } from '../access/access.guard.ts';
import { Operation } from '../openapi/operation.ts';
import { NewSessionDto, OverridesDto, SessionDto, UserDto, UserPath } from './sessions.dto.ts';

@Controller('v1')
@OpenTo('host')
export class HostController {
  constructor(
    private readonly sessions: Sessions,
    private readonly users: Users,
    private readonly models: ModelRegistry,
  ) {}

  @Post('sessions')
  @Operation('Sign a user in', { status: 201, gives: SessionDto, refuses: ['not_found'] })
  createSession(@Body() body: NewSessionDto): Promise<SessionDto> {
    return this.sessions.open(body);
  }

  @Delete('sessions/:id')
  @Operation('End a session, with its requests, sockets, addresses and running turn', {
    refuses: ['not_found'],
  })
  revokeSession(@Param('id') id: string): Promise<void> {
    return this.sessions.revoke(id);
  }

  @Put('users/:userId')
  @Operation("Set a user's own model and limits", { gives: UserDto })
  async setOverrides(@Param() { userId }: UserPath, @Body() body: OverridesDto): Promise<UserDto> {
    if (body.model && !this.models.has(body.model)) throw invalidArgs('model must be a name in MODELS');
    return { userId, ...(await this.users.override(userId, body)) };
  }

  @Delete('users/:userId')
  @Operation("Erase a user's sessions, chats and bytes")
  eraseUser(@Param() { userId }: UserPath): Promise<void> {
    return this.users.erase(userId);
  }
}
