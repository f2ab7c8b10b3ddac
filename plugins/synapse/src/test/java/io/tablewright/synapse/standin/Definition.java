package io.tablewright.synapse.standin;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table as CREATE TABLE declared it, read by the grammar in Microsoft's reference. */
final class Definition {
  private static final AtomicInteger IDS = new AtomicInteger(1000);
  private static final Pattern COLUMN =
      Pattern.compile(
          "(?i)(\\S+) (\\w+)(?:\\((\\w+)(?:, ?(\\d+))?\\))?(?: COLLATE (\\w+))?( NOT)?(?: NULL)?"
              + "(?: IDENTITY\\((-?\\d+), (-?\\d+)\\))?");
  private static final Pattern OPTION =
      Pattern.compile(
          "DISTRIBUTION = (?:ROUND_ROBIN|(?<replicate>REPLICATE)|HASH\\((?<hash>.*)\\))"
              + "|(?<heap>HEAP)|CLUSTERED INDEX \\((?<clustered>.*)\\)"
              + "|CLUSTERED COLUMNSTORE INDEX(?: ORDER \\((?<order>.*)\\))?"
              + "|PARTITION \\((?<column>\\S+) RANGE (?<side>LEFT|RIGHT) FOR VALUES \\((?<values>.*)\\)\\)");

  final int id = IDS.incrementAndGet();
  final String schema;
  final boolean external;
  final String columnsAsWritten;
  final String h2Columns;
  final List<Field> fields = new ArrayList<>();
  final List<Index> indexes = new ArrayList<>();
  final List<String> boundaries = new ArrayList<>();
  String name;
  String h2Name;
  String table;
  List<String> hash = List.of();
  boolean replicated;
  String identity;
  String partitionColumn;
  boolean rangeRight;

  record Field(
      String name,
      String type,
      int bytes,
      int precision,
      int scale,
      String collation,
      boolean nullable,
      String seed,
      String increment) {}

  /** The type is that of sys.indexes, and a key ends in " DESC" if it descends. */
  record Index(int type, String constraint, List<String> keys) {}

  Definition(Script script, String name, String columns, String options, boolean external) {
    this.name = script.original(name);
    this.h2Name = script.toH2(name);
    this.schema = script.plain(name.split("\\.")[0]);
    this.table = script.plain(name.split("\\.")[1]);
    this.external = external;
    this.columnsAsWritten = script.original(columns);
    this.h2Columns = script.toH2(columns).replaceAll(" (NOT NULL) (GENERATED.*?\\))", " $2 $1");
    Script.items(columns).forEach(column -> fields.add(field(script, parse(COLUMN, column))));
    indexes.add(new Index(options == null ? 0 : 5, "", List.of()));
    if (options != null) {
      Script.items(options).forEach(option -> apply(script, parse(OPTION, option)));
    }
    if (indexes.get(0).type == 5 && fields.stream().anyMatch(field -> field.bytes == -1)) {
      throw new ServerError(35343, "A (max) column cannot be part of a columnstore index.");
    }
  }

  private static Matcher parse(Pattern grammar, String text) {
    Matcher parts = grammar.matcher(text);
    if (!parts.matches()) {
      throw new ServerError(102, "Incorrect syntax near " + text);
    }
    return parts;
  }

  private Field field(Script script, Matcher column) {
    String type = column.group(2).toLowerCase(Locale.ROOT);
    String size =
        Objects.toString(column.group(3), type.matches("datetime2|time|.*offset") ? "7" : "0");
    int n = size.equals("max") ? -1 : Integer.parseInt(size);
    int scale =
        switch (type) {
          case "money" -> 4;
          case "datetime" -> 3;
          case "datetime2", "time", "datetimeoffset" -> n;
          default -> Integer.parseInt(Objects.toString(column.group(4), "0"));
        };
    if (column.group(7) != null) {
      identity = script.original(column.group(1));
    }
    return new Field(
        script.plain(column.group(1)),
        type,
        n > 0 && type.matches("n(var)?char") ? 2 * n : n,
        type.equals("money") ? 19 : n,
        scale,
        type.endsWith("char")
            ? Objects.toString(column.group(5), "SQL_Latin1_General_CP1_CI_AS")
            : null,
        column.group(6) == null,
        column.group(7),
        column.group(8));
  }

  private void apply(Script script, Matcher option) {
    replicated |= option.group("replicate") != null;
    if (option.group("hash") != null) {
      hash = names(script, option.group("hash"));
    } else if (option.group("heap") != null) {
      indexes.set(0, new Index(0, "", List.of()));
    } else if (option.group("clustered") != null) {
      indexes.set(0, new Index(1, "", names(script, option.group("clustered"))));
    } else if (option.group("order") != null) {
      indexes.set(0, new Index(5, "", names(script, option.group("order"))));
    } else if (option.group("column") != null) {
      partitionColumn = script.plain(option.group("column"));
      rangeRight = option.group("side").equals("RIGHT");
      boundaries.addAll(names(script, option.group("values")));
    }
  }

  static List<String> names(Script script, String list) {
    return Script.items(list).stream().map(script::plain).toList();
  }

  int columnId(String column) {
    return fields.stream().map(Field::name).toList().indexOf(column.replace(" DESC", "")) + 1;
  }

  /** All that has to agree for a SWITCH. */
  List<Object> layout() {
    return Arrays.asList(
        fields, indexes, hash, replicated, partitionColumn, rangeRight, boundaries);
  }

  /** The condition, for H2, that a row lies in a partition. */
  String inPartition(int number) {
    String column = '"' + partitionColumn + '"';
    String above =
        number == 1
            ? "TRUE"
            : column + (rangeRight ? " >= '" : " > '") + boundaries.get(number - 2) + "'";
    String below =
        number > boundaries.size()
            ? "TRUE"
            : column + (rangeRight ? " < '" : " <= '") + boundaries.get(number - 1) + "'";
    return "COALESCE(" + above + " AND " + below + ", " + (number == 1) + ")";
  }
}
