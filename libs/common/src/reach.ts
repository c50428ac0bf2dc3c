/** The chats that a caller may use, and with them their files. Every look-up by an id from outside takes one. */
export interface Reach {
  userId: string;
  /** Null for all of the user's chats. */
  conversationIds: string[] | null;
}

export function reaches(reach: Reach, chat: { userId: string; conversationId: string }): boolean {
  return chat.userId === reach.userId && (reach.conversationIds?.includes(chat.conversationId) ?? true);
}
