/**
 * SQL that puts `rows` rows into every large table. Half of them are the user's whose host id is `regular`, in chats
 * whose files have all been sent. The others each have a user of their own.
 */
export const crowd = (rows: number) => `
  SET session_replication_role = replica; -- Skips the foreign keys' checks, which take most of the time.
  CREATE TEMP TABLE crowd AS
    SELECT n, own AS id, CASE WHEN n % 2 = 0 THEN md5('2')::uuid ELSE own END AS owner, n % 2 = 0 AS sent
    FROM generate_series(1, ${rows}) n, LATERAL (SELECT md5(n::text)::uuid AS own) ids ORDER BY own;
  INSERT INTO users (id, external_id) SELECT id, CASE n WHEN 2 THEN 'regular' ELSE id::text END FROM crowd;
  INSERT INTO sessions SELECT id, id, uuid_send(id), '{agent}', false, now() + interval '1 day' FROM crowd;
  INSERT INTO conversations (id, user_id) SELECT id, owner FROM crowd;
  INSERT INTO messages (id, conversation_id, role, text, text_chars) SELECT id, id, 'user', 'Hello', 5 FROM crowd;
  INSERT INTO objects (id, user_id, sha256, size_bytes, key) SELECT id, owner, id, 5, id FROM crowd;
  INSERT INTO variants SELECT id, 'model-1', 'image/png', '', 5, id || '-model' FROM crowd;
  INSERT INTO extractions (id, object_id, recipe, reader_version, text, excerpt_layout, text_chars, truncated,
                           pixel_pages, transcribed_pages)
    SELECT id, id, 'text', 1, 'Hello', '{}', 5, false, '{}', '{}' FROM crowd;
  INSERT INTO text_chunks SELECT id, 0, 0, 5, 'Hello', false FROM crowd;
  INSERT INTO files (id, user_id, filename, kind, object_id, extraction_id, status)
    SELECT id, owner, 'a.txt', 'text', id, id, 'ready' FROM crowd;
  INSERT INTO attachments (id, user_id, conversation_id, file_id, message_id, position, resource_id)
    SELECT id, owner, id, id, CASE WHEN sent THEN id END, CASE WHEN sent THEN 1 END, 'res_1' FROM crowd;
  ANALYZE;
`;
