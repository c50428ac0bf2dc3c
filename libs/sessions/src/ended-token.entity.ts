import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A token of the host's whose session was ended. Its signature stays good, so it is remembered until it expires. */
@Entity('ended_tokens')
export class EndedTokenEntity {
  @PrimaryColumn('bytea') tokenHash!: Buffer;
  @Column('timestamptz') expiresAt!: Date;
}
