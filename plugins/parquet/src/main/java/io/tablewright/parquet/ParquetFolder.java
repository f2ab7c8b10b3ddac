package io.tablewright.parquet;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.LoadClaim;
import io.tablewright.api.replace.LoadableTable;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.OverwritableTable;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.support.folder.FolderSteps;
import io.tablewright.support.parquet.read.FolderSchema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The writing side of a Parquet table. On its own, it stands for one that an interrupted swap has
 * left missing from its path.
 */
class ParquetFolder implements ReadableTable, OverwritableTable, LoadableTable {
  final Context context;
  private final TableName name;
  private final Path folder;
  private @Nullable FolderSchema known;
  private @Nullable ParquetFiles knownFiles;
  private final Options options;

  ParquetFolder(TableName name, Path folder, Options options, Context context) {
    this.name = name;
    this.folder = folder;
    this.options = options;
    this.context = context;
  }

  @Override
  public final TableName name() {
    return name;
  }

  @Override
  public Data read() throws IOException {
    throw TablewrightException.failed(
        name,
        "it is being replaced, or a run died while it replaced it",
        "Try again; if it stays so, the next refresh, rollback or write brings it back");
  }

  @Override
  public final Staged stageAppend(Data data) throws IOException {
    return steps().append(data);
  }

  @Override
  public final Staged stageOverwrite(Data data) throws IOException {
    return steps().overwrite(data);
  }

  @Override
  public final Claim claim(Terms terms) throws IOException {
    return FolderSteps.claim(steps(), terms);
  }

  @Override
  public final List<Backup> backups() throws IOException {
    return steps().backups();
  }

  @Override
  public final LoadClaim claimLoad(Terms terms, boolean upserts) throws IOException {
    if (upserts) {
      throw FolderSteps.cannotUpsert(name);
    }
    return FolderSteps.claimLoad(steps(), terms);
  }

  @Override
  public final void addColumns(StructType columns) throws IOException {
    try (Staged wider = steps().widen(columns)) {
      wider.commit().orThrow(name);
    }
  }

  /** An append asks for the columns twice: to read its rows by them, and to write them. */
  final synchronized FolderSchema schemaOf(ParquetFiles files) throws IOException {
    if (known == null || !files.equals(knownFiles)) {
      known = files.schema(context.engine(), options);
      knownFiles = files;
    }
    return known;
  }

  /** The files that the table had when it was found. */
  Optional<ParquetFiles> listed() {
    return Optional.empty();
  }

  private ParquetSteps steps() throws IOException {
    Storage storage = context.engine().storage();
    Optional<FileStatus> entry = storage.status(folder);
    if (entry.isPresent() ? entry.get().isFile() : !storage.glob(folder).isEmpty()) {
      throw TablewrightException.invalid(
          name, "only a whole folder can be written, and this names files", "Name a folder");
    }
    return new ParquetSteps(this, folder, options, context);
  }
}
