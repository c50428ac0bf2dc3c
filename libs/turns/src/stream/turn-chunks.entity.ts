import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A batch of a turn's stream. Batches overlap when one had to be saved again. */
@Entity('turn_chunks')
export class TurnChunksEntity {
  @PrimaryColumn('uuid') turnId!: string;
  /** How many chunks the stream has, up to the end of this batch. */
  @PrimaryColumn('integer') upTo!: number;
  @Column('uuid') conversationId!: string;
  @Column('json') chunks!: object[];
  @Column('timestamptz') createdAt!: Date;
}
