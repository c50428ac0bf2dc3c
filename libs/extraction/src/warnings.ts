export const WARNING_CODES = [
  'damaged',
  'hidden_content',
  'tracked_changes',
  'encoding_guessed',
  'not_read',
] as const;

/** Something that a file's text lacks or may have wrong. The user and the model are both told. */
export interface Warning {
  code: (typeof WARNING_CODES)[number];
  /** A whole sentence for the user. It may quote the file, so it is never logged. */
  detail: string;
}

export function encodingWarning(encoding: string): Warning {
  return {
    code: 'encoding_guessed',
    detail: `The file does not name its encoding, and was read as ${encoding}. If letters or signs such as £ look wrong, save it as UTF-8 and attach it again.`,
  };
}
