import type { Type } from '@nestjs/common';
import type { Page } from '#common';
import { Field, NumberParameter } from './fields.ts';

export class PageQuery {
  @NumberParameter('The `nextCursor` of the page before', {
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
    optional: true,
  })
  cursor?: number;

  @NumberParameter('How many items to give at most', { min: 1, max: 1000, default: 500 })
  limit: number = 500;
}

/** The base of a list's DTO. */
export function ListOf<Item>(item: Type<Item>): Type<Page<Item>> {
  class List {
    @Field('The items of this page', { type: [item] }) items!: Item[];
    @Field('Pass it as `cursor` for the next page. Null on the last', { type: String, nullable: true })
    nextCursor!: string | null;
  }
  return List;
}

export function presentPage<Found, Item>(
  { items, nextCursor }: Page<Found>,
  present: (found: Found) => Item,
): Page<Item> {
  return { items: items.map(present), nextCursor };
}
