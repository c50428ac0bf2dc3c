import { Injectable } from '@nestjs/common';
import type { User } from '#sessions';
import { Toolbox, type ToolResult } from '#tools';
import type { Cost } from './context/cost.ts';
import { runWithin } from './context/run-within.ts';
import { Prompts, type ModelOverrides } from './prompts.ts';

interface HostCall extends ModelOverrides {
  input: unknown;
  /** What the host's turn has left. Attache keeps no count of a turn that it does not run. */
  budget?: Cost | undefined;
}

/** Runs the tool calls of a host's own model. */
@Injectable()
export class HostTools {
  constructor(
    private readonly prompts: Prompts,
    private readonly toolbox: Toolbox,
  ) {}

  async run(
    user: User,
    conversationId: string,
    name: string,
    call: HostCall,
    signal: AbortSignal,
  ): Promise<ToolResult & { budget?: Cost }> {
    const settings = await this.prompts.settingsFor(user, call);
    const run = (mostChars?: number) =>
      this.toolbox.run(name, call.input, { conversationId, settings, signal }, mostChars);
    if (!call.budget) return run();
    return runWithin(call.budget, (await this.prompts.tokenLimitFor(user, call)).meter, run);
  }
}
