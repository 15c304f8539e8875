/** A table's or a column's name, for SQL. */
export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function timestamp(millis: number): string {
  return `TIMESTAMP '${new Date(millis)
    .toISOString()
    .replace('T', ' ')
    .replace(/( 00:00:00)?\.000Z$|Z$/, '')}'`;
}
