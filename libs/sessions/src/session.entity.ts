import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('sessions')
export class SessionEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') userId!: string;
  @Column('bytea') tokenHash!: Buffer;
  @Column('text', { array: true }) permissions!: string[];
  @Column('boolean') impersonated!: boolean;
  /** The only chats that it reaches. Null for all of the user's. */
  @Column('uuid', { array: true, nullable: true }) conversationIds!: string[] | null;
  /** Whether its token is one that the host signed, and that would therefore open a session again. */
  @Column('boolean') hostSigned!: boolean;
  @Column('timestamptz') expiresAt!: Date;
}
