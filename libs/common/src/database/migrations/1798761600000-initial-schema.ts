import type { MigrationInterface, QueryRunner } from 'typeorm';

const PEOPLE = `
  CREATE TABLE installation (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    worker_seen_at timestamptz NOT NULL DEFAULT '-infinity'
  );
  CREATE UNIQUE INDEX installation_has_one_row ON installation ((true));
  INSERT INTO installation DEFAULT VALUES;

  CREATE TABLE users (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    -- The host's id for the user. Null once erased, while their data is purged.
    external_id text UNIQUE,
    model text,
    max_attachment_mb double precision CHECK (max_attachment_mb > 0),
    max_attachments_per_message integer CHECK (max_attachments_per_message >= 0),
    -- The size of their objects, kept by a trigger, so that an upload need not add them up.
    stored_bytes bigint NOT NULL DEFAULT 0
  );

  CREATE TABLE sessions (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    token_hash bytea NOT NULL UNIQUE,
    permissions text[] NOT NULL,
    impersonated boolean NOT NULL,
    expires_at timestamptz NOT NULL
  );
  CREATE INDEX sessions_of_user ON sessions (user_id);
  CREATE INDEX sessions_by_expiry ON sessions (expires_at);
`;

const CHATS = `
  CREATE TABLE conversations (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    user_id uuid NOT NULL REFERENCES users ON DELETE RESTRICT,
    title text,
    external_id text,
    -- Not a foreign key: a fork outlives its parent.
    parent_id uuid,
    -- The running turn is named after its user message, and holds the chat while it renews its lease.
    turn_id uuid,
    turn_expires_at timestamptz,
    turn_stopped boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT now(),
    active_at timestamptz NOT NULL DEFAULT now(),
    deleted_at timestamptz,
    CHECK ((turn_id IS NULL) = (turn_expires_at IS NULL))
  );
  CREATE INDEX conversations_of_user ON conversations (user_id, seq);
  CREATE UNIQUE INDEX conversations_by_external_id ON conversations (user_id, external_id)
    WHERE external_id IS NOT NULL AND deleted_at IS NULL;
  CREATE INDEX conversations_by_activity ON conversations (active_at) WHERE deleted_at IS NULL;
  CREATE INDEX conversations_to_purge ON conversations (deleted_at) WHERE deleted_at IS NOT NULL;
  CREATE INDEX conversations_in_a_turn ON conversations (turn_expires_at) WHERE turn_id IS NOT NULL;

  CREATE TABLE messages (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
    role text NOT NULL CHECK (role IN ('user', 'assistant', 'notice')),
    text text NOT NULL,
    -- In UTF-16 units, so that a prompt can be planned without loading the text.
    text_chars integer NOT NULL,
    code text CHECK ((code IS NOT NULL) = (role = 'notice')),
    -- The host's own key, for a message that it keeps itself.
    host_key text,
    report jsonb,
    tool_calls json NOT NULL DEFAULT '[]',
    created_at timestamptz NOT NULL DEFAULT now()
  );
  CREATE INDEX messages_of_conversation ON messages (conversation_id, seq);
  CREATE UNIQUE INDEX messages_by_host_key ON messages (conversation_id, host_key) WHERE host_key IS NOT NULL;
`;

const STORAGE = `
  CREATE TABLE objects (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    user_id uuid NOT NULL REFERENCES users ON DELETE RESTRICT,
    sha256 text NOT NULL,
    size_bytes bigint NOT NULL CHECK (size_bytes > 0),
    key text NOT NULL UNIQUE,
    -- Its bytes or a variant's were found absent or altered. The next upload of the same content replaces them.
    damaged boolean NOT NULL DEFAULT false,
    UNIQUE (user_id, sha256)
  );
  CREATE FUNCTION count_stored_bytes() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      UPDATE users SET stored_bytes = stored_bytes + coalesce(NEW.size_bytes, -OLD.size_bytes)
      WHERE id = coalesce(NEW.user_id, OLD.user_id);
      RETURN NULL;
    END $$;
  CREATE TRIGGER count_stored_bytes AFTER INSERT OR DELETE ON objects
    FOR EACH ROW EXECUTE FUNCTION count_stored_bytes();

  CREATE TABLE variants (
    object_id uuid NOT NULL REFERENCES objects ON DELETE CASCADE,
    name text NOT NULL,
    mime_type text NOT NULL,
    sha256 text NOT NULL,
    size_bytes bigint NOT NULL,
    key text NOT NULL UNIQUE,
    PRIMARY KEY (object_id, name)
  );

  -- Keys whose bytes are still to be deleted, recorded in the transaction that orphaned them.
  CREATE TABLE doomed_keys (key text PRIMARY KEY);
  CREATE FUNCTION doom_old_key() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF OLD.key IS DISTINCT FROM NEW.key THEN
        INSERT INTO doomed_keys VALUES (OLD.key) ON CONFLICT DO NOTHING;
      END IF;
      RETURN NULL;
    END $$;
  CREATE TRIGGER doom_old_key AFTER DELETE OR UPDATE OF key ON objects FOR EACH ROW EXECUTE FUNCTION doom_old_key();
  CREATE TRIGGER doom_old_key AFTER DELETE ON variants FOR EACH ROW EXECUTE FUNCTION doom_old_key();
`;

const READINGS = `
  CREATE TABLE readings (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    object_id uuid NOT NULL REFERENCES objects ON DELETE CASCADE,
    -- Format, encoding, budget and reader version. Null for one that is never reused, such as a description.
    recipe text,
    text text NOT NULL,
    outline json NOT NULL,
    text_chars integer NOT NULL,
    truncated boolean NOT NULL,
    pages integer,
    pixel_pages integer[] NOT NULL,
    stand_in_pages integer[] NOT NULL,
    width integer,
    height integer,
    frames integer,
    -- The whole file's, known once its whole text layer is in text_chunks.
    all_pixel_pages integer[],
    UNIQUE (object_id, recipe)
  );

  -- The whole text, in the order of (page, seq). Page 0 stands for a file without pages.
  CREATE TABLE text_chunks (
    reading_id uuid NOT NULL REFERENCES readings ON DELETE CASCADE,
    page integer NOT NULL,
    seq integer NOT NULL,
    chars integer NOT NULL,
    text text NOT NULL,
    -- A page that OCR tried and could not read.
    illegible boolean NOT NULL,
    PRIMARY KEY (reading_id, page, seq)
  );

  -- pglz costs more time than the disk it saves is worth.
  ALTER TABLE readings ALTER text SET STORAGE EXTERNAL;
  ALTER TABLE text_chunks ALTER text SET STORAGE EXTERNAL;
`;

const ATTACHMENTS = `
  CREATE TABLE attachments (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    -- The chat's owner. A foreign key would need an index of its own, or erasing a user would scan the table.
    user_id uuid NOT NULL,
    conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
    message_id uuid REFERENCES messages,
    position integer CHECK ((position IS NULL) = (message_id IS NULL)),
    resource_id text NOT NULL,
    idempotency_key text,
    filename text NOT NULL,
    kind text NOT NULL CHECK (kind IN ('image', 'pdf', 'sheet', 'document', 'text', 'link')),
    format text,
    mime_type text,
    encoding text,
    size_bytes bigint,
    content_sha256 text,
    uri text,
    object_id uuid REFERENCES objects ON DELETE RESTRICT CHECK ((object_id IS NULL) = (kind = 'link')),
    reading_id uuid REFERENCES readings,
    status text NOT NULL CHECK (status IN ('pending', 'ready', 'failed')),
    error text CHECK ((error IS NOT NULL) = (status = 'failed')),
    version integer NOT NULL DEFAULT 1,
    -- Grows when the row is processed again, so that an earlier job's result is ignored.
    generation integer NOT NULL DEFAULT 1,
    stage text NOT NULL DEFAULT 'extract' CHECK (stage IN ('extract', 'stand-in')),
    attempts integer NOT NULL DEFAULT 0,
    queued_at timestamptz NOT NULL DEFAULT now(),
    taken_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (conversation_id, resource_id),
    CHECK (status <> 'ready' OR kind = 'link' OR reading_id IS NOT NULL)
  );
  CREATE UNIQUE INDEX attachments_by_idempotency_key ON attachments (conversation_id, idempotency_key)
    WHERE idempotency_key IS NOT NULL;
  CREATE INDEX attachments_unsent ON attachments (user_id, seq) WHERE message_id IS NULL;
  CREATE INDEX attachments_pending ON attachments (user_id) WHERE status = 'pending';
  CREATE INDEX attachments_of_message ON attachments (message_id) WHERE message_id IS NOT NULL;
  CREATE INDEX attachments_of_object ON attachments (object_id);
  CREATE INDEX attachments_of_reading ON attachments (reading_id) WHERE reading_id IS NOT NULL;

  -- A description is never reused, so it goes with the last row that pins it, though its object may stay.
  CREATE FUNCTION drop_unpinned_reading() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      DELETE FROM readings WHERE id = OLD.reading_id AND recipe IS NULL
        AND NOT EXISTS (SELECT FROM attachments WHERE reading_id = OLD.reading_id);
      RETURN NULL;
    END $$;
  CREATE TRIGGER drop_unpinned_reading AFTER DELETE OR UPDATE OF reading_id ON attachments
    FOR EACH ROW WHEN (OLD.reading_id IS NOT NULL) EXECUTE FUNCTION drop_unpinned_reading();
`;

export class InitialSchema1798761600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statements of [PEOPLE, CHATS, STORAGE, READINGS, ATTACHMENTS]) await runner.query(statements);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE attachments, text_chunks, readings, doomed_keys, variants, objects,
        messages, conversations, sessions, users, installation;
      DROP FUNCTION count_stored_bytes, doom_old_key, drop_unpinned_reading;
    `);
  }
}
