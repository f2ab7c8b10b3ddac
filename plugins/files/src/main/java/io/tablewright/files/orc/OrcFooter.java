package io.tablewright.files.orc;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.schema.TypeNames;
import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.TimeZone;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;

/** An open ORC file, and Spark's types for its columns. */
final class OrcFooter implements Closeable {
  private static final List<String> ACID =
      List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

  final Reader reader;
  final String name;

  /**
   * Spark stores an instant as the time on its machine's clock, where Hive means no zone at all.
   */
  private final boolean isBySpark;

  OrcFooter(Storage storage, Path file) throws IOException {
    FileSystem files = storage.fileSystem(file);
    this.name = Storage.display(file);
    this.reader =
        open(file, OrcFile.readerOptions(files.getConf()).filesystem(files).useUTCTimestamp(true));
    this.isBySpark = reader.hasMetadataValue("org.apache.spark.version");
    if (reader.getSchema().getCategory() != TypeDescription.Category.STRUCT
        || reader.getSchema().getFieldNames().equals(ACID)) {
      reader.close();
      throw TablewrightException.invalid(
          name,
          "it holds the events of a Hive ACID table, or something else than rows",
          "Read it through Hive");
    }
  }

  /**
   * Only Java's writer has used the Julian calendar, yet the library assumes it of any that is
   * silent.
   */
  private static Reader open(Path file, OrcFile.ReaderOptions options) throws IOException {
    Reader converting = OrcFile.createReader(file, options.convertToProlepticGregorian(true));
    if (converting.writerUsedProlepticGregorian()
        || converting.getWriterVersion().getWriterImplementation()
            == OrcFile.WriterImplementation.ORC_JAVA) {
      return converting;
    }
    converting.close();
    return OrcFile.createReader(file, options.convertToProlepticGregorian(false));
  }

  StructType schema() {
    return (StructType) type(reader.getSchema());
  }

  DataType type(TypeDescription stored) {
    List<TypeDescription> parts = stored.getChildren();
    switch (stored.getCategory()) {
      case STRUCT:
        StructType struct = new StructType();
        for (String field : stored.getFieldNames()) {
          struct = struct.add(field, type(parts.get(struct.size())));
        }
        return struct;
      case LIST:
        return DataTypes.createArrayType(type(parts.get(0)));
      case MAP:
        return DataTypes.createMapType(type(parts.get(0)), type(parts.get(1)));
      case UNION:
        throw TablewrightException.invalid(
            name,
            "its column " + stored.getFullFieldName() + " is a " + stored,
            "Read it through Hive");
      case TIMESTAMP:
        return isBySpark ? DataTypes.TimestampType : DataTypes.TimestampNTZType;
      case TIMESTAMP_INSTANT:
        return DataTypes.TimestampType;
      default:
        boolean isMicros =
            "timestamp_ntz".equals(stored.getAttributeValue("spark.sql.catalyst.type"));
        return isMicros
            ? DataTypes.TimestampNTZType
            : Schemas.plain(TypeNames.SPARK.parse(stored.toString(), new MetadataBuilder()));
    }
  }

  /** The zone of the clock that a column's times were read from. */
  ZoneId zone(TypeDescription column, RecordReader rows) throws IOException {
    if (!isBySpark
        || column.getCategory() != TypeDescription.Category.TIMESTAMP
        || reader.getStripes().isEmpty()) {
      return ZoneOffset.UTC;
    }
    return TimeZone.getTimeZone(
            ((RecordReaderImpl) rows)
                .readStripeFooter(reader.getStripes().get(0))
                .getWriterTimezone())
        .toZoneId();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
