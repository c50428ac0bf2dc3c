import { Column, Entity, PrimaryColumn } from 'typeorm';

/** When a user was last erased, so that the host's older tokens for them are refused. Only a hash names the user. */
@Entity('erasures')
export class ErasureEntity {
  @PrimaryColumn('bytea') userHash!: Buffer;
  @Column('timestamptz') erasedAt!: Date;
}
