import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { z } from 'zod';
import { DEFAULT_LIMITS } from '#limits';
import { modelSettingsSchema } from './model-settings.ts';

/** Node's timers overflow a little past 24 days. */
const LONGEST_SECONDS = 7 * 24 * 3600;

const text = z.string();
const number = z.coerce.number({ error: 'must be a number' });
const amount = number.positive('must be more than 0');
const count = amount.int('must be a whole number');
const secondsOrNone = number
  .min(0, 'must not be negative')
  .max(LONGEST_SECONDS, `must be at most ${LONGEST_SECONDS}`);
const seconds = secondsOrNone.positive('must be more than 0');
const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' });

const listOf = <Item>(item: z.ZodType<Item, string>, separator: RegExp) =>
  text
    .transform((list) => list.split(separator).flatMap((entry) => entry.trim() || []))
    .pipe(z.array(item))
    .default([]);

const json = text.transform((source, context): unknown => {
  try {
    return JSON.parse(source);
  } catch {
    context.addIssue('must be valid JSON');
    return z.NEVER;
  }
});

export const settingsSchema = z.object({
  HOST: text.default('127.0.0.1'),
  PORT: count.max(65_535, 'must be at most 65535').default(3000),
  PUBLIC_URL: httpUrl.transform((url) => url.replace(/\/+$/, '')).optional(),
  CORS_ORIGINS: listOf(
    httpUrl.transform((url) => new URL(url).origin),
    /[,\s]/,
  ),
  DATA_DIR: text.default('.attache'),
  SPOOL_DIR: text.default(join(tmpdir(), `attache-spool-${process.getuid?.() ?? 0}`)),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),

  SERVICE_KEY: text.optional(),
  ADMIN_PASSWORD: text.optional(),
  SIGNING_SECRET: text.optional(),
  JWT_JWKS_URL: httpUrl.optional(),
  JWT_ISSUER: text.optional(),
  JWT_AUDIENCE: text.optional(),

  DATABASE_URL: text.regex(/^postgres(ql)?:\/\//, 'must be a postgres:// URL').optional(),
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: 'must be a redis:// or rediss:// URL' }).optional(),
  S3_ENDPOINT: httpUrl
    .regex(/^\w+:\/\/[^/]+\/?$/, 'must have no path: name the bucket in S3_BUCKET')
    .optional(),
  S3_ACCESS_KEY: text.optional(),
  S3_SECRET_KEY: text.optional(),
  S3_SESSION_TOKEN: text.optional(),
  S3_CREDENTIALS: z.enum(['keys', 'iam']).default('keys'),
  S3_ADDRESSING: z.enum(['path', 'virtual-host']).default('path'),
  S3_BUCKET: text.regex(/^[a-z\d][a-z\d.-]{1,61}[a-z\d]$/, 'must be a valid bucket name').default('attache'),
  S3_REGION: text.default('us-east-1'),
  STORAGE_DIR: text.optional(),

  MODELS: json
    .pipe(z.record(text.min(1), modelSettingsSchema))
    .refine((models) => Object.keys(models).length > 0, 'must name at least one model')
    .prefault('{"external": {"provider": "external", "vision": true}}'),
  DEFAULT_MODEL: text.optional(),
  VISION_MODEL: text.optional(),

  MAX_ATTACHMENT_MB: amount.default(DEFAULT_LIMITS.MAX_ATTACHMENT_MB),
  MAX_ATTACHMENTS_PER_MESSAGE: count.default(20),
  UNSENT_FILES: count.default(60),
  USER_STORAGE_MB: amount.default(5120),
  RATE_LIMIT_PER_MINUTE: count.default(1200),
  UPLOAD_STALL_S: seconds.default(30),
  URL_TTL_S: seconds.default(300),
  LOCAL_LINK_ROOTS: listOf(text.refine(isAbsolute, 'must be absolute paths'), new RegExp(`[,${delimiter}]`)),

  HISTORY_CHARS: count.default(DEFAULT_LIMITS.HISTORY_CHARS),
  CONTEXT_CHARS: count.default(DEFAULT_LIMITS.CONTEXT_CHARS),
  MAX_SCAN_PAGES: count.default(DEFAULT_LIMITS.MAX_SCAN_PAGES),
  MAX_PICTURES: count.default(DEFAULT_LIMITS.MAX_PICTURES),
  MAX_REQUEST_MB: amount.default(DEFAULT_LIMITS.MAX_REQUEST_MB),
  MODEL_SILENCE_S: seconds.default(300),

  WORKER_CONCURRENCY: count.default(DEFAULT_LIMITS.WORKER_CONCURRENCY),
  OCR_LANGUAGES: text.default('eng'),
  TESSERACT_PATH: text.optional(),
  PROCESSING_DEADLINE_S: seconds.default(DEFAULT_LIMITS.PROCESSING_DEADLINE_S),
  STALE_MARGIN_S: secondsOrNone.default(60),
  QUERY_DEADLINE_S: seconds.default(5),
  MAX_MEGAPIXELS: amount.default(DEFAULT_LIMITS.MAX_MEGAPIXELS),
  MAX_UNZIPPED_MB: amount.default(DEFAULT_LIMITS.MAX_UNZIPPED_MB),
  MAX_MEMBERS: count.default(DEFAULT_LIMITS.MAX_MEMBERS),
  MAX_CONTAINER_DEPTH: count.default(DEFAULT_LIMITS.MAX_CONTAINER_DEPTH),
  MAX_UNPACKED_MB: amount.default(DEFAULT_LIMITS.MAX_UNPACKED_MB),
  MAX_TEXT_CHARS: count.default(DEFAULT_LIMITS.MAX_TEXT_CHARS),
  PARSER_MEMORY_MB: count.default(DEFAULT_LIMITS.PARSER_MEMORY_MB),

  RETENTION_DAYS: amount.optional(),
  SWEEP_GRACE_S: seconds.default(3600),
});
