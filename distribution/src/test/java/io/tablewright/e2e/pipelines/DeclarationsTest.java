package io.tablewright.e2e.pipelines;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Option.Trait;
import io.tablewright.api.option.Syntax;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.support.SqlText;
import io.tablewright.testing.Shell;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What keeps a pipeline's values from becoming code: the tasks' declarations, and the quoting. */
class DeclarationsTest {
  @Test
  void everyOptionThatHoldsATableAPathOrSqlSaysSo() {
    Plugins plugins = Plugins.discover();
    assertThat(plugins.tasks().stream().flatMap(task -> task.options().stream()))
        .filteredOn(
            option ->
                option.label().matches(".*(TABLE|FILE|PATH|SQL|STATEMENT|SOURCE|LEFT|RIGHT).*"))
        .filteredOn(option -> option.syntax() == Syntax.PLAIN && !option.is(Trait.SECRET))
        .extracting(Option::name)
        .isEmpty();
  }

  @Test
  void sparkReadsBackAnyValueWhereverItIsPut() {
    List<String> pieces =
        List.of(
            "'",
            "\"",
            "\\",
            "`",
            "$",
            "{",
            "}",
            "${env:HOME}",
            "--",
            "/*",
            "*/",
            ";",
            "\n",
            "\r",
            "%",
            "_",
            "\\u0041",
            "n",
            "表",
            "😀",
            " ");
    Random random = new Random(7);
    for (int round = 0; round < 100; round++) {
      String value =
          random
              .ints(1 + random.nextInt(8), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining());
      StringBuilder sql = new StringBuilder("SELECT /* it's ");
      for (String next : List.of(" */ '", "', \"", "\", -- ", "\n ", "")) {
        sql.append(SqlText.SYNTAX.embed(sql.toString(), value, next)).append(next);
      }
      assertThat(SqlText.statements(sql.toString())).hasSize(1);
      assertThat(Shell.spark().sql(sql.toString()).first())
          .as(sql.toString())
          .isEqualTo(RowFactory.create(value, value, value));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {"FROM ods.|t; DROP", "SELECT '\\|x", "SELECT r'|it's", "FROM `|${env:HOME}"})
  void aValueIsRefusedWhereNoQuotingHoldsIt(String before, String value) {
    assertThatThrownBy(() -> SqlText.SYNTAX.embed(before, value, ""))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
