package io.tablewright.support.parquet.write;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.parquet.FooterNotes;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.types.StructField;

/** Encodes one top-level column of a file. */
interface ColumnWriter {
  Type type();

  /** One for each of its leaves. */
  List<ColumnChunk> chunks();

  /** Adds a page to each chunk. */
  void addPage(Vector values) throws IOException;

  /** The type with the column's field id, if it has one. */
  static Type identified(Type type, StructField field) {
    return field.metadata().contains(FooterNotes.FIELD_ID)
        ? type.withId((int) field.metadata().getLong(FooterNotes.FIELD_ID))
        : type;
  }
}
