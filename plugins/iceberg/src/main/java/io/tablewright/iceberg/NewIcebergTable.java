package io.tablewright.iceberg;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.support.storage.FileTree;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;

/** A table that appears with its first rows, in one commit. */
final class NewIcebergTable implements Staged {
  private final Transaction creation;
  private final Storage storage;
  private final Path folder;
  private final Closeable undo;
  private List<DataFile> files = List.of();

  /** Whether the table may refer to the files. */
  private boolean mayExist;

  private NewIcebergTable(Transaction creation, Storage storage, Closeable undo)
      throws IOException {
    this.creation = creation;
    this.storage = storage;
    this.folder =
        storage.path(
            DataFileWriter.folder(
                creation.table().location(),
                creation.table().properties(),
                UUID.randomUUID().toString()));
    this.undo = undo;
  }

  static Staged inFolder(Path path, Data data, Options options, Context context)
      throws IOException {
    Storage storage = context.engine().storage();
    Schema schema = schema(data);
    TableMetadata metadata =
        TableMetadata.newTableMetadata(schema, spec(schema, options), path.toString(), Map.of());
    FolderOperations operations = new FolderOperations(path, storage);
    NewIcebergTable table =
        new NewIcebergTable(
            Transactions.createTableTransaction(path.toString(), operations, metadata),
            storage,
            () -> unmark(path, storage));
    // The hint keeps the first files from being taken for a Parquet table.
    if (!new MetadataFolder(storage, path).hasHint()) {
      operations.writeHint(1);
    }
    return table.filled(Storage.display(path), data, options, context);
  }

  private static void unmark(Path path, Storage storage) throws IOException {
    if (!new MetadataFolder(storage, path).hasMetadata()
        && FileTree.entries(storage, new Path(path, "data")).isEmpty()) {
      FileTree.delete(storage, MetadataFolder.hintOf(path));
      FileTree.deleteIfEmpty(storage, MetadataFolder.hintOf(path).getParent());
    }
  }

  static Staged inCatalog(
      TableName name,
      Catalog catalog,
      TableIdentifier identifier,
      Map<String, String> properties,
      Data data,
      Options options,
      Context context)
      throws IOException {
    Schema schema = schema(data);
    Transaction creation =
        catalog
            .buildTable(identifier, schema)
            .withPartitionSpec(spec(schema, options))
            .withProperties(properties)
            .createTransaction();
    return new NewIcebergTable(creation, context.engine().storage(), () -> {})
        .filled(name, data, options, context);
  }

  private static Schema schema(Data data) throws IOException {
    return IcebergTypes.toIceberg(Schemas.map(data.schema(), DeclaredType::kept));
  }

  private static PartitionSpec spec(Schema schema, Options options) {
    PartitionSpec.Builder spec = PartitionSpec.builderFor(schema).caseSensitive(false);
    try {
      options.get(ParquetOutput.PARTITION_BY).forEach(spec::identity);
      return spec.build();
    } catch (IllegalArgumentException | ValidationException unfit) {
      throw TablewrightException.invalid(
              "--partition-by",
              TablewrightException.describe(unfit),
              "Name columns that are not nested, each once")
          .causedBy(unfit);
    }
  }

  private Staged filled(Object name, Data data, Options options, Context context)
      throws IOException {
    boolean isFilled = false;
    try {
      TableMetadata metadata = ((HasTableOperations) creation.table()).operations().current();
      files =
          DataFileWriter.write(
              name,
              metadata,
              metadata.schema(),
              data,
              folder.toString(),
              options,
              context.engine());
      isFilled = true;
      return this;
    } finally {
      if (!isFilled) {
        close();
      }
    }
  }

  @Override
  public long rows() {
    return DataFileWriter.rows(files);
  }

  @Override
  public Outcome commit() {
    if (!files.isEmpty()) {
      AppendFiles append = creation.newAppend();
      files.forEach(append::appendFile);
      append.commit();
    }
    mayExist = true;
    try {
      creation.commitTransaction();
      return Outcome.COMMITTED;
    } catch (AlreadyExistsException | CommitFailedException taken) {
      mayExist = false;
      return Outcome.refused("another run has made it meanwhile");
    } catch (RuntimeException unconfirmed) {
      return Outcome.unknown(TablewrightException.describe(unconfirmed));
    }
  }

  @Override
  public void close() throws IOException {
    if (!mayExist) {
      FileTree.delete(storage, folder);
      FileTree.deleteIfEmpty(storage, folder.getParent());
      undo.close();
      FileTree.deleteIfEmpty(storage, storage.path(creation.table().location()));
    }
  }
}
