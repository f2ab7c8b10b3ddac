package io.tablewright.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** The generated CSV files of the convert benchmark. Each has a schema of these types. */
record ConvertInput(String name, int rows, List<Field> fields) {
  record Field(String name, String type, BiFunction<SplittableRandom, Integer, Object> value) {}

  private static final List<String> WORDS =
      List.of(
          "order delivery invoice customer refund warehouse north south urgent pending checked by the and for with Zoë München 北京 support contract renewal account manager"
              .split(" "));

  private static final List<Field> MIXED =
      List.of(
          new Field("id", "bigint", (random, row) -> row),
          new Field(
              "name",
              "string(50)",
              (random, row) -> "Employee " + Long.toString(random.nextLong(1L << 40), 36)),
          new Field("city", "string", (random, row) -> "City " + random.nextInt(500)),
          new Field(
              "salary",
              "decimal(9,2)",
              (random, row) -> BigDecimal.valueOf(random.nextInt(99_999_999), 2)),
          new Field("score", "double", (random, row) -> random.nextInt(10_000_000) / 10_000.0),
          new Field("units", "int", (random, row) -> row % 20 == 0 ? "" : random.nextInt(100_000)),
          new Field("active", "boolean", (random, row) -> random.nextBoolean()),
          new Field("born", "date", (random, row) -> LocalDate.ofEpochDay(random.nextInt(15_000))),
          new Field(
              "joined",
              "timestamp",
              (random, row) ->
                  Instant.ofEpochSecond(random.nextInt(1_000_000_000, 1_700_000_000))
                      .toString()
                      .replace('T', ' ')
                      .replace("Z", "")),
          new Field("note", "string", (random, row) -> words(random, 2)));

  static ConvertInput mixed(int rows) {
    return new ConvertInput("mixed-" + rows, rows, MIXED);
  }

  static ConvertInput wide(int rows) {
    List<Field> fields = new ArrayList<>();
    for (int copy = 0; copy < 20; copy++) {
      for (Field field : MIXED) {
        fields.add(new Field(field.name() + copy, field.type(), field.value()));
      }
    }
    return new ConvertInput("wide-" + rows, rows, fields);
  }

  /** Long texts with commas, quotes and line breaks. */
  static ConvertInput quoted(int rows) {
    return new ConvertInput(
        "quoted-" + rows,
        rows,
        List.of(
            MIXED.get(0),
            new Field(
                "title",
                "string",
                (random, row) -> '"' + words(random, 3) + ", " + words(random, 3) + '"'),
            new Field(
                "body",
                "string",
                (random, row) ->
                    '"'
                        + words(random, 15)
                        + ", \"\""
                        + words(random, 4)
                        + "\"\"\n"
                        + words(random, 20)
                        + '"'),
            MIXED.get(8)));
  }

  private static String words(SplittableRandom random, int count) {
    StringJoiner words = new StringJoiner(" ");
    for (int i = 0; i < count; i++) {
      words.add(WORDS.get(random.nextInt(WORDS.size())));
    }
    return words.toString();
  }

  /** Writes {@code schema.json}, and hands each row's values to {@code rows}. */
  void generate(Path folder, Consumer<List<Object>> out) throws IOException {
    Files.writeString(
        folder.resolve("schema.json"),
        fields.stream()
            .map(field -> '"' + field.name() + "\":\"" + field.type() + '"')
            .collect(joining(",", "{", "}")));
    out.accept(fields.stream().<Object>map(Field::name).toList());
    SplittableRandom random = new SplittableRandom(1);
    for (int row = 0; row < rows; row++) {
      List<Object> values = new ArrayList<>(fields.size());
      for (Field field : fields) {
        values.add(field.value().apply(random, row));
      }
      out.accept(values);
    }
  }

  /** The same small file, so many times over. */
  void writeCopies(Path folder, int files) throws IOException {
    writeCsv(folder);
    for (int copy = 1; copy < files; copy++) {
      Files.copy(folder.resolve("data.csv"), folder.resolve("data" + copy + ".csv"));
    }
  }

  void writeCsv(Path folder) throws IOException {
    try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(folder.resolve("data.csv")))) {
      generate(
          folder,
          values -> out.println(values.stream().map(String::valueOf).collect(joining(","))));
      assertThat(out.checkError()).isFalse();
    }
  }
}
