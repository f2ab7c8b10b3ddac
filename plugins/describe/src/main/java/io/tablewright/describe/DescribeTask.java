package io.tablewright.describe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.tablewright.api.Context;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Typing;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.api.task.Task;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.conform.SourceReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Lists a table's columns, with the types that it has or that its texts allow. */
final class DescribeTask implements Task {
  private static final StructType COLUMNS =
      new StructType()
          .add("column", DataTypes.StringType)
          .add("type", DataTypes.StringType)
          .add("nullable", DataTypes.BooleanType);

  private final Options options;

  DescribeTask(Options options) {
    this.options = options;
  }

  @Override
  public Result run(Context context) throws IOException {
    Engine engine = context.engine();
    boolean profiles = options.get(DescribeTaskFactory.PROFILE);
    SourceReader source =
        new SourceReader(
            List.of(context.tables().get(options.get(HeadTaskFactory.TABLE), options)),
            options,
            engine);
    Data rows = source.readAll();
    SourceReader.requireEffect(List.of(source), source.isText());
    Result.Builder result = Result.builder().number("columns", rows.schema().size());
    StructType schema = rows.schema();
    List<Profile> profile = List.of();
    Map<String, String> notes = Map.of();
    if (source.isText()) {
      Inference inferred = new Inference(source, rows, profiles, options, engine);
      schema = inferred.schema();
      profile = inferred.profile;
      notes = inferred.notes;
      result.number("rows", inferred.tally.rowsRead()).linesSkipped(inferred.tally.linesSkipped());
    } else if (profiles) {
      profile = Profile.of(engine, rows);
      result.number("rows", profile.get(0).rows());
    }
    List<Row> lines = new ArrayList<>();
    for (StructField column : schema.fields()) {
      List<@Nullable Object> line =
          new ArrayList<>(List.of(column.name(), DeclaredType.of(column), column.nullable()));
      if (profiles) {
        line.addAll(profile.get(lines.size()).values());
      }
      line.add(notes.get(column.name()));
      lines.add(RowFactory.create(line.toArray()));
    }
    StructType shown =
        profiles
            ? new StructType(ArrayUtils.addAll(COLUMNS.fields(), Profile.COLUMNS.fields()))
            : COLUMNS;
    if (options.has(DescribeTaskFactory.SCHEMA_TO)) {
      Path file = engine.storage().document(options.get(DescribeTaskFactory.SCHEMA_TO));
      byte[] json = json(schema).getBytes(UTF_8);
      engine.storage().replace(file, out -> out.write(json));
      context.say("Wrote " + Storage.display(file) + ".");
    }
    return result.rows(Rows.of(shown.add("note", DataTypes.StringType), lines)).build();
  }

  /** A list of fields, as in a map a column's name could pass for a keyword. */
  private static String json(StructType schema) {
    return Stream.of(schema.fields())
        .map(
            column ->
                "  {\"name\": "
                    + quoted(column.name())
                    + ", \"type\": "
                    + quoted(
                        Schemas.isNested(column.dataType())
                            ? column.dataType().sql()
                            : DeclaredType.of(column))
                    + (column.metadata().contains(Typing.FORMAT)
                        ? ", \"format\": " + quoted(column.metadata().getString(Typing.FORMAT))
                        : "")
                    + (column.nullable() ? "}" : ", \"nullable\": false}"))
        .collect(joining(",\n", "[\n", "\n]\n"));
  }

  private static String quoted(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
