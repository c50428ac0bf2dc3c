// Bare primitives. assistant-ui's own styled Thread works as well: nothing here knows of Attache.
import {
  AttachmentPrimitive,
  ComposerPrimitive,
  MessagePrimitive,
  ThreadPrimitive,
} from '@assistant-ui/react';

export function Thread() {
  return (
    <ThreadPrimitive.Root>
      <ThreadPrimitive.Messages>
        {({ message }) => (
          <MessagePrimitive.Root>
            {message.attachments?.map(({ id, name }) => (
              <p key={id}>Sent: {name}</p>
            ))}
            <MessagePrimitive.Parts />
          </MessagePrimitive.Root>
        )}
      </ThreadPrimitive.Messages>
      <ComposerPrimitive.Root>
        <ComposerPrimitive.Attachments>
          {({ attachment: { name, status } }) => (
            <AttachmentPrimitive.Root>
              {name}: {status.type === 'incomplete' ? status.message : status.type}{' '}
              <AttachmentPrimitive.Remove>Remove</AttachmentPrimitive.Remove>
            </AttachmentPrimitive.Root>
          )}
        </ComposerPrimitive.Attachments>
        <ComposerPrimitive.Input aria-label="Message" />
        <ComposerPrimitive.AddAttachment>Attach</ComposerPrimitive.AddAttachment>
        <ComposerPrimitive.Send>Send</ComposerPrimitive.Send>
      </ComposerPrimitive.Root>
    </ThreadPrimitive.Root>
  );
}
