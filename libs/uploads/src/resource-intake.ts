import { unescape } from 'node:querystring';
import { Injectable } from '@nestjs/common';
import { Attachments, type Attachment } from '#attachments';
import { InjectSettings, isProblem, Problem } from '#common';
import { cleanFilename } from '#extraction';
import { linkDescription } from '#files';
import type { Caller, User } from '#sessions';
import { mebibytes, type Settings } from '#settings';
import { Spool, type SpooledFile } from '#storage';
import type { ResourcesBody } from './inline-files.ts';
import { Inspection, tooLarge, type Candidate } from './inspection.ts';
import { parseLocalUri } from './local-link.ts';
import { openUnderRoots } from './open-under-roots.ts';
import { inlineFileOf, parseItems, publicAddress, type InlineItem, type LinkItem } from './resource-item.ts';
import { Uploads, type Addition } from './uploads.ts';

/** Takes data URLs, ACP and MCP blocks, links and earlier files through the same admission as uploads. It fetches nothing. */
@Injectable()
export class ResourceIntake {
  constructor(
    private readonly spool: Spool,
    private readonly inspection: Inspection,
    private readonly uploads: Uploads,
    private readonly attachments: Attachments,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async add(
    user: Caller,
    conversationId: string,
    items: unknown[],
    inlineFiles: ResourcesBody['inlineFiles'],
  ): Promise<Attachment[]> {
    await using spooled = new AsyncDisposableStack();
    const additions: Addition[] = [];
    for (const [index, item] of parseItems(items).entries()) {
      const field = `items.${index}`;
      if (item.type === 'image')
        additions.push(await this.inline(user, item, inlineFileOf(item, field, inlineFiles)));
      else if (item.type === 'resource_link') additions.push(await this.linked(user, item, field, spooled));
      else additions.push({ reuse: await this.attachments.get(user, item.id) });
    }
    return await this.uploads.addAll(user, conversationId, additions);
  }

  private inline(user: User, item: InlineItem, file: SpooledFile) {
    return this.inspection.inspect(user, { file, filename: cleanFilename(item.name ?? undefined, 'image') });
  }

  private async linked(user: User, item: LinkItem, field: string, spooled: AsyncDisposableStack) {
    const local = parseLocalUri(item.uri);
    if ('path' in local) return this.copied(user, item, local.path, spooled);
    const url = publicAddress(item.uri, field);
    // A file: URI of this machine that is not a proper local link still holds a local path, which must not be shown.
    const uri = url.protocol === 'file:' && url.host === '' ? null : url.href;
    const name = item.name && item.name !== item.uri ? item.name : unescape(url.pathname);
    return link(item, cleanFilename(name, url.hostname || 'link'), uri);
  }

  private async copied(user: User, item: LinkItem, path: string, spooled: AsyncDisposableStack) {
    await using source = await openUnderRoots(path, this.settings.LOCAL_LINK_ROOTS);
    if (!source) {
      throw new Problem('file_unreadable', {
        detail: 'The linked file cannot be read from here. Upload it instead.',
      });
    }
    const limit = mebibytes(user.maxAttachmentMb);
    if ((await source.stat()).size > limit) throw tooLarge(user);
    // One byte past the limit is enough to refuse a file that grows while it is read.
    const file = spooled.use(
      await this.spool.write(source.createReadStream({ end: limit, autoClose: false })),
    );
    const filename = cleanFilename(item.name ?? undefined, cleanFilename(path, 'file'));
    try {
      // The name given may be a title, so it is the path's extension that tells text formats apart.
      const { description } = await this.inspection.inspect(user, {
        file,
        filename: cleanFilename(path, filename),
      });
      return { file, description: { ...description, filename } };
    } catch (error) {
      if (isProblem(error, 'unsupported_type'))
        return link({ ...item, size: file.sizeBytes }, filename, null);
      throw error;
    }
  }
}

function link({ mimeType, size }: LinkItem, filename: string, uri: string | null): Candidate {
  const claimedType = /^[\w.+-]{1,127}\/[\w.+-]{1,127}/.exec(mimeType ?? '')?.[0] ?? null;
  return { description: linkDescription({ filename, uri, mimeType: claimedType, sizeBytes: size ?? null }) };
}
