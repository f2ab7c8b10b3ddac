package io.tablewright.hive;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.auto.value.AutoValue;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.FileCountableTable.QueryNeededException;
import io.tablewright.api.table.TableName;
import io.tablewright.hive.CatalogEntry.Layout;
import io.tablewright.support.folder.Appends;
import io.tablewright.support.parquet.ParquetFooter;
import io.tablewright.support.storage.FileTree;
import io.tablewright.support.storage.TableFormat;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;

/** The registered folders of a catalog table, wherever they lie. Counts them by their footers. */
@AutoValue
abstract class TableFolders implements Work<List<Count>> {
  private static final long serialVersionUID = 1;

  /** The options of a data source that do not change which files it reads. */
  private static final Set<String> HARMLESS =
      Set.of("path", "compression", "mergeschema", "serialization.format");

  /** Where Hive on Tez writes each branch of a UNION. Hive and Impala read them; Spark does not. */
  private static final String UNION_FOLDER = "HIVE_UNION_SUBDIR_";

  /** How the files in one folder give their rows. */
  enum Format {
    PARQUET,
    ORC,
    OTHER
  }

  abstract TableName name();

  abstract Path root();

  /** Each partition's folder, or the root of a table without partitions. */
  abstract List<Part> parts();

  abstract String provider();

  static TableFolders of(TableName name, CatalogEntry entry, SparkCatalog catalog) {
    List<Layout> layouts =
        entry.isPartitioned() && entry.registersPartitions()
            ? catalog.partitions(entry)
            : List.of(entry.layout());
    List<Part> parts =
        layouts.stream()
            .map(
                layout ->
                    new AutoValue_TableFolders_Part(
                        requireNonNull(layout.location()), format(entry, layout)))
            .collect(toList());
    return new AutoValue_TableFolders(
        name, requireNonNull(entry.layout().location()), parts, entry.provider());
  }

  private static Format format(CatalogEntry entry, Layout layout) {
    boolean plain =
        entry.layout().options().keySet().stream()
            .allMatch(key -> HARMLESS.contains(key.toLowerCase(Locale.ROOT)));
    switch (entry.hasSerde() ? layout.inputFormat() : plain ? entry.provider() : "") {
      case "parquet":
      case "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat":
        return Format.PARQUET;
      case "orc":
      case "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat":
        return Format.ORC;
      default:
        return Format.OTHER;
    }
  }

  @Override
  public List<Count> run(Storage storage) throws IOException {
    List<Folder> folders = requireWhole(storage);
    if (parts().stream().anyMatch(part -> part.format() == Format.OTHER)
        || new Folder(storage, root()).hasSubfolder("_spark_metadata")) {
      throw new QueryNeededException("");
    }
    Map<Path, Format> formats = new HashMap<>();
    for (Part part : parts()) {
      formats.put(Path.getPathWithoutSchemeAndAuthority(part.folder()), part.format());
    }
    List<FileStatus> entries = entries(storage, folders);
    long rows =
        sum(
            storage.each(
                entries,
                entry -> {
                  Path folder = Path.getPathWithoutSchemeAndAuthority(entry.getPath().getParent());
                  return rows(
                      storage,
                      entry,
                      requireNonNull(formats.getOrDefault(folder, parts().get(0).format())));
                }));
    String detail = parts().isEmpty() ? "No partition is registered." : null;
    List<FileStatus> files = new ArrayList<>();
    for (FileStatus entry : entries) {
      files.addAll(
          entry.isFile() ? List.of(entry) : FileTree.visible(storage, entry.getPath()).values());
    }
    return List.of(
        Count.of(rows, Count.Method.FOOTER).toBuilder().inFiles(files).detail(detail).build());
  }

  /** The table's folder and those of its partitions. */
  final List<Path> paths() {
    return Stream.concat(Stream.of(root()), parts().stream().map(Part::folder)).collect(toList());
  }

  /** What readers see in the folders, with no part of an append. It checks the folders too. */
  final List<FileStatus> entries(Storage storage) throws IOException {
    return entries(storage, requireWhole(storage));
  }

  /**
   * The files among those entries, by the paths that they would have if each partition lay in its
   * default place. Nothing if only a query can tell which of them are read.
   */
  final Optional<Map<String, FileStatus>> parquetFiles(
      Storage storage, List<FileStatus> entries, Map<String, Layout> partitions)
      throws IOException {
    if (parts().stream().anyMatch(part -> part.format() != Format.PARQUET)
        || new Folder(storage, root()).hasSubfolder("_spark_metadata")
        || entries.stream()
            .anyMatch(
                entry ->
                    entry.isDirectory() && !entry.getPath().getName().startsWith(UNION_FOLDER))) {
      return Optional.empty();
    }
    Map<Path, Set<FileStatus>> byFolder =
        entries.stream()
            .collect(
                groupingBy(
                    entry -> Path.getPathWithoutSchemeAndAuthority(entry.getPath().getParent()),
                    toSet()));
    Map<String, FileStatus> files = new TreeMap<>();
    for (Map.Entry<String, Layout> partition : partitions.entrySet()) {
      Path folder =
          Path.getPathWithoutSchemeAndAuthority(requireNonNull(partition.getValue().location()));
      for (FileStatus entry : byFolder.getOrDefault(folder, Set.of())) {
        String path = LiveFolders.within(partition.getKey(), entry.getPath().getName());
        if (entry.isFile()) {
          files.put(path, entry);
        } else {
          FileTree.visible(storage, entry.getPath())
              .forEach((below, file) -> files.put(path + "/" + below, file));
        }
      }
    }
    return Optional.of(files);
  }

  private List<FileStatus> entries(Storage storage, List<Folder> folders) throws IOException {
    return Appends.whole(storage, root(), visible(folders), () -> visible(requireWhole(storage)));
  }

  private static List<FileStatus> visible(List<Folder> folders) throws IOException {
    List<FileStatus> entries = new ArrayList<>();
    for (Folder folder : folders) {
      entries.addAll(folder.visibleEntries());
    }
    return entries;
  }

  /**
   * Lists the folders. Refuses one that is missing, which Spark takes for empty, or is misdeclared.
   */
  private List<Folder> requireWhole(Storage storage) throws IOException {
    if (parts().stream().noneMatch(part -> part.folder().equals(root()))
        && storage.status(root()).isPresent()) {
      checked(storage, root());
    }
    return storage.each(parts(), part -> checked(storage, part.folder()));
  }

  private Folder checked(Storage storage, Path path) throws IOException {
    Folder folder = new Folder(storage, path);
    Optional<TableFormat> format;
    try {
      format = TableFormat.of(storage, folder);
    } catch (FileNotFoundException missing) {
      throw TablewrightException.failed(
              name(),
              "its folder " + Storage.display(path) + " does not exist",
              "Restore it, or drop what points to it")
          .causedBy(missing);
    }
    if (format.isPresent() && !isReadCorrectly(format.get(), path)) {
      throw new TablewrightException(Status.INVALID, name() + ": " + format.get().whyNotFiles());
    }
    return folder;
  }

  /** Spark's own file sources follow a stream's log, if they are given just its folder. */
  private boolean isReadCorrectly(TableFormat format, Path folder) {
    return format == TableFormat.STREAM
        ? !provider().equals("hive") && folder.equals(root())
        : provider().contains(format.name().toLowerCase(Locale.ROOT));
  }

  private long rows(Storage storage, FileStatus entry, Format format) throws IOException {
    if (entry.isFile()) {
      return format == Format.ORC
          ? orcRows(storage, entry)
          : ParquetFooter.read(storage, entry).rows();
    }
    if (!entry.getPath().getName().startsWith(UNION_FOLDER)) {
      throw new QueryNeededException("");
    }
    return sum(
        storage.each(
            new Folder(storage, entry.getPath()).visibleEntries(),
            below -> rows(storage, below, format)));
  }

  private static long orcRows(Storage storage, FileStatus file) throws IOException {
    OrcFile.ReaderOptions options =
        OrcFile.readerOptions(storage.configuration())
            .filesystem(storage.fileSystem(file.getPath()))
            .maxLength(file.getLen());
    try (Reader orc = OrcFile.createReader(file.getPath(), options)) {
      return orc.getNumberOfRows();
    }
  }

  private static long sum(List<Long> counts) {
    return counts.stream().mapToLong(Long::longValue).sum();
  }

  /** One folder of the table. */
  @AutoValue
  abstract static class Part implements Serializable {
    private static final long serialVersionUID = 1;

    abstract Path folder();

    abstract Format format();
  }
}
