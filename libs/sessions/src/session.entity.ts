import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('sessions')
export class SessionEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') userId!: string;
  @Column('bytea') tokenHash!: Buffer;
  @Column('text', { array: true }) permissions!: string[];
  @Column('boolean') impersonated!: boolean;
  @Column('timestamptz') expiresAt!: Date;
}
