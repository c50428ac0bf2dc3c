import { createHmac, timingSafeEqual } from 'node:crypto';
import { parse } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Attachments, type Attachment } from '#attachments';
import { InjectSettings, Problem } from '#common';
import type { PictureAddress } from '#excerpt';
import { isOnlyPixels } from '#extraction';
import { SessionsRepository } from '#sessions';
import { requireSetting, type Settings } from '#settings';
import { ObjectsRepository, type ObjectBlob } from '#storage';
import { addressOf, requirePicture } from '../pictures/picture-address.ts';
import { Pixels } from '../pictures/pixels.ts';
import { requireBytes } from '../ready-file.ts';

export const VARIANTS = ['original', 'thumbnail', 'model'] as const;
export type VariantChoice = (typeof VARIANTS)[number];

type Claim = [
  attachmentId: string,
  sessionId: string,
  variant: VariantChoice,
  page: number,
  expiresAt: number,
  picture?: number,
];

/** What an address stands for. */
export interface Download {
  sessionId: string;
  blob: ObjectBlob;
  filename: string;
  contentType: string;
  isPicture: boolean;
}

/** Signed addresses that need no header. Each names one variant of one file and one session, and ends with either. */
@Injectable()
export class Addresses {
  private readonly secret: string;

  constructor(
    private readonly sessions: SessionsRepository,
    private readonly attachments: Attachments,
    private readonly objects: ObjectsRepository,
    private readonly pixels: Pixels,
    @InjectSettings() private readonly settings: Settings,
  ) {
    this.secret = requireSetting(settings, 'SIGNING_SECRET');
  }

  mint(
    sessionId: string,
    attachment: Attachment,
    variant: VariantChoice,
    address: PictureAddress,
  ): { url: string; expiresAt: Date } {
    if (variant === 'original') requireBytes(attachment);
    else requirePicture(attachment, address);
    const expiresAt = new Date(Date.now() + this.settings.URL_TTL_S * 1000);
    const claim: Claim = [attachment.id, sessionId, variant, address.page ?? 1, expiresAt.getTime()];
    if (address.picture !== undefined) claim.push(address.picture);
    const payload = Buffer.from(JSON.stringify(claim)).toString('base64url');
    return { url: `${this.settings.PUBLIC_URL}/files/${this.signed(payload)}`, expiresAt };
  }

  async resolve(address: string, signal: AbortSignal): Promise<Download> {
    const [attachmentId, sessionId, variant, page, expiresAt, picture] = this.verify(address);
    const [session] = Date.now() < expiresAt ? await this.sessions.findLive([sessionId]) : [];
    if (!session) throw new Problem('not_found');
    const attachment = await this.attachments.get(session, attachmentId);
    if (variant === 'original') {
      const contentType =
        String(attachment.mimeType) + (attachment.encoding ? `; charset=${attachment.encoding}` : '');
      const blob = await this.objects.get(requireBytes(attachment).objectId);
      return {
        sessionId,
        blob,
        filename: attachment.filename,
        contentType,
        isPicture: attachment.format !== null && isOnlyPixels(attachment.format),
      };
    }
    const blob = await this.pixels.variant(attachment, variant, addressOf({ page, picture }), signal);
    const filename = parse(attachment.filename).name + (blob.mimeType === 'image/png' ? '.png' : '.jpg');
    return { sessionId, blob, filename, contentType: blob.mimeType, isPicture: true };
  }

  private signed(payload: string): string {
    return `${payload}.${createHmac('sha256', this.secret).update(payload).digest('base64url')}`;
  }

  private verify(address: string): Claim {
    const [payload = ''] = address.split('.');
    const given = Buffer.from(address);
    const expected = Buffer.from(this.signed(payload));
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) throw new Problem('not_found');
    return JSON.parse(Buffer.from(payload, 'base64url').toString()) as Claim;
  }
}
