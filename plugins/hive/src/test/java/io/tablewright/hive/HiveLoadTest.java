package io.tablewright.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiveLoadTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"text, STORED AS TEXTFILE", "parquet, ", "delta, "})
  void aCatalogTableIsLoadedWidenedAndRolledBack(String format, String clause) throws IOException {
    Lake lake = new Lake(folder);
    String table = "loads." + format;
    Lake.sql("CREATE DATABASE IF NOT EXISTS loads");
    if (clause != null) {
      Lake.sql("CREATE TABLE " + table + " (id STRING) PARTITIONED BY (day STRING) " + clause);
    }
    Object[] load = {
      "load",
      "in",
      "--to",
      "hive:" + table,
      "--settle=0s",
      "--add-columns",
      "--partition-by=day",
      "--table-format=" + format
    };
    Files.createDirectory(folder.resolve("in"));
    lake.write("in/1.csv", "id,day\n1,mon\n");
    lake.run(load).ok();
    lake.write("in/2.csv", "id,day,city\n2,mon,Rome\n3,tue,Oslo\n");
    lake.run(load).ok();
    assertThat(lake.run(load).ok().number("files_skipped")).isEqualTo(2);
    String query = "SELECT id, day, city FROM " + table;
    assertThat(Lake.sql(query)).containsExactly("1|mon|null", "2|mon|Rome", "3|tue|Oslo");

    lake.rollback("hive:" + table).ok();
    assertThat(Lake.sql(query)).containsExactly("1|mon|null");
    assertThat(lake.run(load).ok().number("inserted")).isEqualTo(2);

    Lake.sql("DROP TABLE " + table);
    if (clause == null) {
      assertThat(lake.run(load).ok().number("inserted")).isEqualTo(3);
      Lake.sql("DROP TABLE " + table);
    }
  }
}
