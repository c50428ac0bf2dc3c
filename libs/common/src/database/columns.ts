import { DefaultNamingStrategy, getMetadataArgsStorage } from 'typeorm';

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The property `sizeBytes` is the column `size_bytes`. */
export class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(propertyName: string): string {
    return snakeCase(propertyName);
  }
}

/** Every entity that this process has imported. Each lib declares the entities of the tables that it writes. */
export function importedEntities() {
  return getMetadataArgsStorage().tables.map(({ target }) => target);
}

/**
 * The select list that gives these properties of an entity in hand-written SQL.
 * `columnsOf<FileEntity>('f', ['sizeBytes'])` is `f.size_bytes AS "sizeBytes"`.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it checks the names against the entity
export function columnsOf<Entity>(alias: string, properties: readonly (keyof Entity & string)[]): string {
  return properties.map((property) => `${alias}.${snakeCase(property)} AS "${property}"`).join(', ');
}
