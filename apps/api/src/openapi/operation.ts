import { applyDecorators, HttpCode, type Type } from '@nestjs/common';
import { ApiExtension, ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { ProblemCode } from '#common';

interface OperationOptions {
  status?: number;
  /** Without it the answer has no body, and its status is 204. */
  gives?: Type;
  /** Beyond the refusals that follow from who may call the route. */
  refuses?: readonly ProblemCode[];
}

/** Sets a route's status and describes it in the OpenAPI document. Its operation id is the method's name. */
export function Operation(
  summary: string,
  { gives, status = gives ? 200 : 204, refuses = [] }: OperationOptions = {},
) {
  return applyDecorators(
    HttpCode(status),
    ApiOperation({ summary }),
    ApiResponse({ status, type: gives, description: 'Success' }),
    ApiExtension('x-refuses', refuses),
  );
}
