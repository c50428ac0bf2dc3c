import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** The one row that describes this installation. */
@Entity('installation')
export class InstallationEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('timestamptz') workerSeenAt!: Date;
}
