package io.tablewright.files;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.CountScope;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.FileCountableTable;
import io.tablewright.api.table.OverwritableTable;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.api.table.TextTable;
import io.tablewright.api.table.Typing;
import io.tablewright.files.extract.Extract;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.InputFile;
import io.tablewright.support.text.TextRules;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/** Files that are one table. Each has a dialect, a header and an order of columns of its own. */
class FilesTable implements TextTable, FileCountableTable {
  private final TableName name;
  private final List<InputFile> files;
  private final Options options;
  private final Context context;

  private FilesTable(TableName name, List<InputFile> files, Options options, Context context) {
    this.name = name;
    this.files = files;
    this.options = options;
    this.context = context;
  }

  /** The table of some files, by their paths within it. */
  static Table of(
      TableName name,
      Map<String, FileStatus> files,
      boolean isJson,
      Options options,
      Context context) {
    List<InputFile> inputs = new ArrayList<>();
    files.forEach((relative, file) -> inputs.add(InputFile.of(relative, file, isJson)));
    boolean isOneFile = Storage.display(inputs.get(0).path()).equals(name.location());
    return isOneFile && Extract.writes(name.table())
        ? new Overwritable(name, inputs, options, context)
        : new FilesTable(name, inputs, options, context);
  }

  /** One file, of a kind that can be written. */
  private static final class Overwritable extends FilesTable implements OverwritableTable {
    Overwritable(TableName name, List<InputFile> file, Options options, Context context) {
      super(name, file, options, context);
    }

    @Override
    public Staged stageOverwrite(Data data) throws IOException {
      return Extract.stage(paths().get(0), true, data, super.options, super.context);
    }
  }

  @Override
  public TableName name() {
    return name;
  }

  @Override
  public List<Path> paths() {
    return files.stream().map(InputFile::path).collect(toList());
  }

  @Override
  public boolean takes(Option<?> option) throws IOException {
    boolean isForSheets = option.equals(FilesConnectorFactory.SHEET);
    if (!isForSheets && !FilesConnectorFactory.OF_TEXT.contains(option)) {
      return true;
    }
    for (InputFile file : files) {
      if (HeaderSearch.isWorkbook(file, context.engine().storage()) == isForSheets) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Optional<TextTable> followedBy(Table next) {
    if (!(next instanceof FilesTable)) {
      return Optional.empty();
    }
    Set<InputFile> all = new LinkedHashSet<>(files);
    all.addAll(((FilesTable) next).files);
    return Optional.of(new FilesTable(name, List.copyOf(all), options, context));
  }

  @Override
  public Data read() throws IOException {
    return typed(
        Typing.of(new StructType(), Typing.Match.KEEP_EXTRA), StretchGroup.Product.ROWS_OR_FAIL);
  }

  @Override
  public CheckedData read(Typing typing) throws IOException {
    return typed(typing, StretchGroup.Product.ROWS);
  }

  private TypedFiles typed(Typing typing, StretchGroup.Product product) throws IOException {
    Storage storage = context.engine().storage();
    List<String> wanted = List.of(typing.schema().fieldNames());
    List<Header> headers = new ArrayList<>();
    storage
        .each(
            files,
            file ->
                new HeaderSearch(wanted, typing.match() == Typing.Match.SHARED, options, storage)
                    .in(file))
        .forEach(headers::addAll);
    Columns columns = new Columns(typing, headers);
    TextRules rules = TextRules.of(options, context.engine().timeZone());
    List<ColumnLayout> layouts =
        headers.stream().map(header -> columns.layout(header, rules)).collect(toList());
    return new TypedFiles(columns.schema(), layouts, product, context);
  }

  @Override
  public Work<List<Count>> counter(CountScope scope) {
    List<InputFile> all = files;
    Options given = options;
    return storage -> {
      ReadReport account = new ReadReport();
      for (InputFile file : all) {
        for (Header header : new HeaderSearch(List.of(), true, given, storage).in(file)) {
          account.add(count(header, storage));
        }
      }
      return List.of(
          Count.of(account.rows(), Count.Method.QUERY).toBuilder()
              .detail(account.notes.isEmpty() ? null : String.join(" ", account.notes))
              .files((long) all.size())
              .bytes(all.stream().mapToLong(InputFile::length).sum())
              .modifiedAt(
                  Instant.ofEpochMilli(all.stream().mapToLong(InputFile::modified).max().orElse(0)))
              .linesSkipped(new TreeMap<>(account.tally().linesSkipped()))
              .build());
    };
  }

  private static ReadReport count(Header header, Storage storage) throws IOException {
    try (Body body = new Body(header, header.source(), true, storage)) {
      for (Cells cells = body.next(); cells != null; cells = body.next()) {
        String fault = header.faultOf(cells);
        if (fault != null) {
          throw Header.unreadable(
              header.source().describe() + ", line " + cells.line() + ", " + fault);
        }
      }
      return body.account();
    }
  }
}
