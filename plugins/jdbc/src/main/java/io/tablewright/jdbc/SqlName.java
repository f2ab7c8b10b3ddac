package io.tablewright.jdbc;

import static java.util.stream.Collectors.joining;

import io.tablewright.api.table.TableName;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The name of a SQL table, whose reference finds that table and no other. */
final class SqlName extends TableName {
  private static final long serialVersionUID = 1;

  private final TableName parts;

  SqlName(String connection, String database, @Nullable String schema, String table) {
    this.parts = TableName.of(connection, database, schema, table, null);
  }

  @Override
  public String connection() {
    return parts.connection();
  }

  @Override
  public String database() {
    return parts.database();
  }

  @Override
  public @Nullable String schema() {
    return parts.schema();
  }

  @Override
  public String table() {
    return parts.table();
  }

  @Override
  public @Nullable String location() {
    return null;
  }

  @Override
  public String reference() {
    return Stream.of(database(), schema(), table())
        .filter(part -> part != null && !part.isEmpty())
        .map(NamePattern::literal)
        .collect(joining(".", connection() + ":", ""));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SqlName && parts.equals(((SqlName) other).parts);
  }

  @Override
  public int hashCode() {
    return parts.hashCode();
  }
}
