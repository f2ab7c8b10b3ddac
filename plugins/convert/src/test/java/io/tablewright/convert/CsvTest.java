package io.tablewright.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.ConvertFixture;
import io.tablewright.testing.RemoteStorage;
import io.tablewright.testing.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CsvTest extends ConvertFixture {
  private static final String COLUMNS = "id:int name:string pay:decimal(9,2) day:date";
  private static final String CLEAN =
      "id,name,pay,day\n1,\"Zoë, \"\"Z\"\"\",1234.5,2021-03-04\n2,C:\\tmp\\,,2021-12-31\n";
  private static final List<String> ROWS =
      List.of("1|Zoë, \"Z\"|1234.50|2021-03-04", "2|C:\\tmp\\|NULL|2021-12-31");

  static Stream<String> sameTable() {
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").strip(),
        "Staff list, \"final\"\nExported by,me\n\n" + CLEAN.replace("\n2", "\n  \n,,,\n2") + "\n\n",
        CLEAN.replace("\n", ",\n"),
        "sep=;\nid;name;pay;day\n1;\"Zoë, \"\"Z\"\"\";1.234,5;04.03.2021\n2;C:\\tmp\\;;31.12.2021\n",
        " DAY \tPay\tName\tID\n3/4/2021\t1,234.50\tZoë, \"Z\"\t1\n12/31/2021\t\tC:\\tmp\\\t2.0\n",
        "id|name|pay|day\n1|Zoë, \"Z\"|1.2345E3|2021年3月4日\n2|C:\\tmp\\|\"\"|31 Dec 2021\n",
        "\"id\", \"name\", \"pay\", \"day\"\n1, \"Zoë, \"\"Z\"\"\", 1234.5, 2021/3/4\n2, C:\\tmp\\, , 2021-12-31\n");
  }

  @ParameterizedTest
  @MethodSource
  void sameTable(String csv) throws IOException {
    assertThat(convertText(csv, COLUMNS).ok().number("rows_read")).isEqualTo(2);
    assertThat(rows()).isEqualTo(ROWS);
    assertThat(names()).containsExactly("id", "name", "pay", "day");
  }

  @Test
  void tellsNullFromEmptyTextAndKeepsSpaces() throws IOException {
    String csv = "id,a\n1,\n2,\"\"\n3, x \n4,NA\n";
    convertText(csv, "id:int a:string").ok();
    assertThat(rows()).containsExactly("1|NULL", "2|", "3| x ", "4|NA");
    convertText(csv, "id:int a:string", "--trim", "--null-value", "NA").ok();
    assertThat(rows()).containsExactly("1|NULL", "2|", "3|x", "4|NULL");
  }

  @Test
  void aLongFileKeepsItsRowsInStepAmongRejectsAndUnusualForms() throws IOException {
    Random random = new Random(1);
    StringBuilder csv = new StringBuilder("id,day,name,pay,ok\n");
    List<String> expected = new ArrayList<>();
    for (int id = 0; id < 12_000; id++) {
      LocalDate day = LocalDate.of(2020, 1, 13).plusDays(id == 0 ? 0 : random.nextInt(900));
      String name = random.nextInt(9) == 0 ? "" : "n".repeat(1 + random.nextInt(30));
      BigDecimal pay =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(4) * 2);
      boolean ok = random.nextBoolean();
      List<String> cells =
          new ArrayList<>(
              List.of(
                  "" + id,
                  day.format(DateTimeFormatter.ofPattern("d.M.yyyy")),
                  name.length() == 7 ? "=\"" + name + "\"" : name,
                  pay.toPlainString(),
                  ok ? "Y" : "false"));
      if (id > 0 && random.nextInt(50) == 0) {
        cells.set(random.nextInt(cells.size()), random.nextBoolean() ? "x".repeat(31) : "1,2");
      } else {
        expected.add(
            "%s|%s|%s|%s|%s"
                .formatted(
                    id, day, name.isEmpty() ? "NULL" : name, pay.setScale(8).toPlainString(), ok));
      }
      csv.append(String.join(",", cells)).append('\n');
    }

    Run run =
        convertText(
                csv.toString(),
                "id:int day:date name:string(30) pay:decimal(38,8) ok:boolean",
                "--max-rejects=5%",
                "--rejects=rejects.csv")
            .ok();

    assertThat(run.number("rows_rejected")).isEqualTo(12_000 - expected.size());
    assertThat(query("SELECT id, day, name, pay::text, ok FROM %s")).isEqualTo(expected);
  }

  @Test
  void aLargeGzipFileIsReadWholeOrRefused() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(
          new Random(1)
              .longs(200_000)
              .mapToObj(Long::toString)
              .collect(joining("\n", "id\n", "\n"))
              .getBytes(UTF_8));
    }
    byte[] whole = packed.toByteArray();

    convert(write("a.csv.gz", whole), "id:bigint").ok();

    assertThat(rows()).isEqualTo(new Random(1).longs(200_000).mapToObj(Long::toString).toList());
    assertThat(
            convert(write("b.csv.gz", Arrays.copyOf(whole, whole.length * 9 / 10)), "id:bigint")
                .exits(2)
                .err())
        .contains("b.csv.gz", "cut short");
  }

  @Test
  void smallRemoteFilesAreFetchedWholeAndReadInOrder() throws IOException {
    for (int file = 100; file < 180; file++) {
      write("in/" + file + ".csv", "id,p\n" + file + "," + file + "\n");
    }
    List<String> ids = IntStream.range(100, 180).mapToObj(String::valueOf).toList();

    convert("remote://" + folder + "/in", "id:int p:int", "--conf", RemoteStorage.SETTING).ok();
    assertThat(query("SELECT id FROM %s")).isEqualTo(ids);

    shell().run("convert", "out", "--to=parts", "--partition-by=p").ok();
    RemoteStorage.REQUESTS.clear();
    convert("remote://" + folder + "/parts", "", "--conf", RemoteStorage.SETTING).ok();
    assertThat(query("SELECT id FROM %s")).isEqualTo(ids);
    // Once for its footer when the work is planned, and once for all the rest.
    assertThat(RemoteStorage.REQUESTS)
        .filteredOn(request -> request.matches("open .*/p=101/.*"))
        .hasSize(2);
  }

  @Test
  void decodesWithoutGuessing() throws IOException {
    String csv = "编号,姓名\n1,张伟\n";
    Path gbk = write("gbk.csv", csv.getBytes(Charset.forName("GBK")));
    assertThat(convert(gbk, "编号:int 姓名:string").exits(2).err()).contains("gbk.csv", "--encoding");
    convert(gbk, "编号:int 姓名:string", "--encoding", "GBK").ok();
    assertThat(rows()).containsExactly("1|张伟");
    convert(write("wide.csv", ("\uFEFF" + csv).getBytes(Charset.forName("UTF-16LE"))), "姓名:string")
        .ok();
    assertThat(rows()).containsExactly("张伟|1");
    byte[] late =
        ("id,a\n" + "1,x\n".repeat(100_000) + "2,\u00e9").getBytes(Charset.forName("ISO-8859-1"));
    assertThat(convert(write("late.csv", late), "id:int").exits(2).err())
        .contains("late.csv, line 100002", "--encoding");
  }

  @Test
  void readsFoldersGlobsAndGzipWithEachFileInItsOwnWay() throws IOException {
    write("in/a.csv", "id,day\n1,13/04/2021\n2,03/04/2021\n");
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (String member : List.of("note;DAY;id\nx;04/13/2021;3\n", "y;03/04/2021;4\n")) {
      try (OutputStream gzip = new GZIPOutputStream(members)) {
        gzip.write(member.getBytes(UTF_8));
      }
    }
    write("in/b.csv.gz", members.toByteArray());
    write("in/README.md", "notes");
    List<String> all =
        List.of("1|2021-04-13|NULL", "2|2021-04-03|NULL", "3|2021-04-13|x", "4|2021-03-04|y");
    assertThat(convert("in", "id:int day:date").ok().err()).contains("Skipping", "README.md");
    assertThat(rows()).isEqualTo(all);
    convert("in/a.csv", "id:int day:date", "in/*.csv*").ok();
    assertThat(rows()).isEqualTo(all);

    write("in/b.csv.gz", Arrays.copyOf(members.toByteArray(), members.size() - 9));
    assertThat(convert("in", "id:int day:date").exits(2).err()).contains("b.csv.gz", "cut short");
    write("in/old/c.csv", "id,day\n");
    assertThat(convert("in", "id:int day:date").exits(2).err()).contains("subfolder");
  }

  @Test
  void findsColumnsWithoutASchemaOrWithoutAHeader() throws IOException {
    convertText("\n,a;b,c\n007,x;y,z\n", "").ok();
    assertThat(names()).containsExactly("_c0", "a;b", "c");
    assertThat(rows()).containsExactly("007|x;y|z");
    convertText("1;2,5\n3;4\n", "a:int b:double", "--no-header").ok();
    assertThat(rows()).containsExactly("1|2.5", "3|4.0");
    convertText("title\nx:y\na:b\n1:2\n", "", "--header-row", 3, "--delimiter", ":").ok();
    assertThat(rows()).containsExactly("1|2");
    convertText("title\na;b\n1;2\n", "").ok();
    assertThat(rows()).containsExactly("1|2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          id,nam~1,x                     | it has no column name; its columns are id, nam
          id,name,NAME~1,x,y             | its header has the column NAME twice
          id,name~1,"x~2,y~              | line 2: a quote is not closed
          id,name~1,a~2,"x~3,"y"~        | line 3: a quote is not closed
          id,name~"1,500",x              | --decimal
          ``                             | it is empty
          """)
  void refusesWhatItCannotReadRight(String csv, String message) throws IOException {
    assertThat(convertText(csv.replace('~', '\n'), "id:int name:string").exits(2).err())
        .contains("in.csv", message);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aLargeFileIsSplitAndKeepsItsLinesAndOneReading() throws IOException {
    int rows = 200_000;
    StringBuilder csv = new StringBuilder("id,note,day\n");
    for (int id = 0; id < rows; id++) {
      csv.append(id)
          .append(",\"")
          .append(id)
          .append(" says\n7,\"\"so\"\",03/04/2021 and so on\",03/04/2021\n");
    }
    assertThat(convertText(csv.toString(), "id:int note:string day:date").exits(2).err())
        .contains("line 2", "--date-order");
    csv.append("x,,\n-1,,04/13/2021\n");
    Run run = convertText(csv.toString(), "id:int note:string day:date", "--max-rejects", 1).ok();
    assertThat(run.columns("line", "value")).containsExactly(2 * rows + 2 + " x");
    assertThat(
            query(
                """
                SELECT count(*), count(DISTINCT id), count(*) FILTER (day = '2021-03-04' AND
                  note = id || ' says' || chr(10) || '7,"so",03/04/2021 and so on') FROM %s"""))
        .containsExactly("200001|200001|200000");
    if (Runtime.getRuntime().availableProcessors() > 1) {
      assertThat(query("SELECT * FROM glob(%s)")).hasSizeGreaterThan(1);
    }
  }

  @Test
  void countsRecordsAndNotLines() throws IOException {
    write("a.csv", "a,b\n1,\"x\ny\"\n\n2,z\n");
    assertThat(shell().json("count", "a.csv").ok().columns("row_count")).containsExactly("2");
    write("b.csv", "title\na,b\nx,y\n");
    assertThat(shell().json("count", "b.csv").columns("status", "detail").get(0))
        .contains("failed", "--header-row");
  }
}
