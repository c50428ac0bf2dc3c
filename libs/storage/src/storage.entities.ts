import { Column, Entity, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';

/** The stored bytes of an original. A user has one object for each content, however many files have it. */
@Entity('objects')
export class ObjectEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') userId!: string;
  @Column('text') sha256!: string;
  @Column('bigint') sizeBytes!: number;
  /** Null for a small member of a mail or a zip, whose bytes are in `inlineBytes`. */
  @Column('text', { nullable: true }) key!: string | null;
  @Column('bytea', { nullable: true }) inlineBytes!: Buffer | null;
  /** Its bytes or a variant's were found absent or altered. The next upload of the same content replaces them. */
  @Column('boolean') damaged!: boolean;
  /** The size of its variants and whole texts. */
  @Column('bigint') derivedBytes!: number;
}

/** The sum of `derivedBytes` over a user's objects, which a trigger keeps up to date. */
@Entity('derived_usage')
export class DerivedUsageEntity {
  @PrimaryColumn('uuid') userId!: string;
  @Column('bigint') bytes!: number;
}

/** Stored bytes that were made from an object, such as its thumbnail. They go when it goes. */
@Entity('variants')
export class VariantEntity {
  @PrimaryColumn('uuid') objectId!: string;
  @PrimaryColumn('text') name!: string;
  @Column('text') mimeType!: string;
  @Column('text') sha256!: string;
  @Column('bigint') sizeBytes!: number;
  @Column('text') key!: string;
}

/** A key whose bytes are being written. A trigger deletes it once an object or a variant has the key. */
@Entity('unrecorded_keys')
export class UnrecordedKeyEntity {
  @PrimaryColumn('text') key!: string;
  @Column('bigint') tableOid!: number;
  @Column('timestamptz') createdAt!: Date;
}

/** A key whose bytes are still to be deleted. A trigger adds it when its object or variant is deleted. */
@Entity('doomed_keys')
export class DoomedKeyEntity {
  @PrimaryColumn('text') key!: string;
}
