import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('users')
export class UserEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  /** The host's id for the user. It is null once they are erased, while their data is being purged. */
  @Column('text', { nullable: true }) externalId!: string | null;
  @Column('text', { nullable: true }) model!: string | null;
  @Column('double precision', { nullable: true }) maxAttachmentMb!: number | null;
  @Column('integer', { nullable: true }) maxAttachmentsPerMessage!: number | null;
  /** The size of their stored objects, which a trigger keeps up to date. */
  @Column('bigint') storedBytes!: number;
}
