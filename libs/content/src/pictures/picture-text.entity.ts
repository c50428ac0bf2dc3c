import { Column, Entity, PrimaryColumn } from 'typeorm';

/** What OCR read in a `[Picture N]`. It is kept apart from the whole text, whose offsets must not move. */
@Entity('picture_texts')
export class PictureTextEntity {
  @PrimaryColumn('uuid') extractionId!: string;
  @PrimaryColumn('integer') picture!: number;
  /** Empty if the picture has no words, or only those that the text around it has too. */
  @Column('text') text!: string;
}
