package io.tablewright.support.check;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.batch.Statistics;
import io.tablewright.support.batch.FailingRows;
import io.tablewright.support.check.value.ValueTest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** The rule that a row passes some tests, each of one column. */
final class ValueRule implements FailingRows.Rule {
  private static final long serialVersionUID = 1;

  private final List<Map.Entry<String, ValueTest>> tests;
  private final StructType shown;

  ValueRule(List<Map.Entry<String, ValueTest>> tests, StructType shown) {
    this.tests = tests;
    this.shown = shown;
  }

  boolean isProvedBy(Map<String, Statistics> statistics) {
    return tests.stream()
        .allMatch(
            test ->
                Optional.ofNullable(statistics.get(test.getKey()))
                    .filter(test.getValue()::isProvedBy)
                    .isPresent());
  }

  @Override
  public StructType shown() {
    return shown;
  }

  @Override
  public FailingRows.Finder finder(StructType scanned) {
    int[] positions = tests.stream().mapToInt(test -> scanned.fieldIndex(test.getKey())).toArray();
    List<ValueTest.Finder> finders =
        tests.stream().map(test -> test.getValue().open()).collect(toList());
    return (batch, rows, failing) -> {
      for (int i = 0; i < positions.length; i++) {
        finders.get(i).find(batch.column(positions[i]), rows, failing);
      }
    };
  }
}
