package io.tablewright.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Conditions;
import io.tablewright.testing.Platforms;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A condition over batches holds for the rows that Spark SQL finds. */
class ConditionsTest {
  @TempDir static Path folder;

  @BeforeAll
  static void write() {
    Shell.spark()
        .sql(
            """
            SELECT id, nullif(hash(id) % 9, 0) n, cast(hash(id) / 7e6 AS decimal(9,2)) amount,
              if(id % 5 = 0, double('NaN'), id / 3) ratio, concat('É', id % 11) name,
              date_add(DATE'2024-02-20', int(id % 20)) day, timestamp_seconds(1711846800 + id * 600) at,
              array(id, id % 3) items, named_struct('a', id % 2) s, string(id % 4) p
            FROM range(0, 5000, 1, 2)""")
        .write()
        .partitionBy("p")
        .parquet(folder + "/t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "amount >= 0",
        "N BETWEEN -2 AND 3",
        "NOT (n IN (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12))",
        "nullif(n, 1) IS NULL OR amount * 2 > ratio",
        "ratio > 1e9",
        "lower(name) LIKE 'é1%' AND name RLIKE '0$'",
        "day >= '2024-03-01' AND day < current_date()",
        "hour(at) = 2 AND date_format(at, 'EEE') = 'Sun'",
        "exists(items, x -> x = 2) AND s.a = 1",
        "p = 3 AND id % 7 = 0",
        "CASE WHEN p < 2 THEN n > 0 END",
        "try_cast(substr(name, 2) AS int) > 8",
        "id IN (SELECT explode(array(4, 5)))"
      })
  void holdsWhereSparkSaysSo(String condition) throws IOException {
    Data rows =
        new Conditions(Platforms.SHARED.engine()).filter(Platforms.read(folder + "/t"), condition);
    assertThat(rows.dataset().select("id").orderBy("id").collectAsList())
        .isNotEmpty()
        .isEqualTo(
            Shell.spark()
                .read()
                .parquet(folder + "/t")
                .where(condition)
                .select("id")
                .orderBy("id")
                .collectAsList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"nosuch > 1", "id +", "id + 1", "max(id) > 1", "nosuch(id)"})
  void whatIsNoConditionOnARowIsRefused(String condition) {
    assertThatThrownBy(
            () ->
                new Conditions(Platforms.SHARED.engine())
                    .mark(Platforms.read(folder + "/t"), condition))
        .isInstanceOf(Conditions.Unfit.class);
  }
}
