package io.tablewright.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.table.AppendableTable;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.api.Test;

/** For a {@link ReadableTable} that has other types than text, and that may be appendable too. */
public interface TypesContract extends Subject {
  /** Makes a table of these rows by the system's own means. */
  void createTyped(String name, Dataset<Row> rows) throws Exception;

  /** Whether the system has this type of Spark's. */
  default boolean holds(DataType type) {
    return true;
  }

  @Test
  default void everyTypeKeepsItsExtremeValues() throws Exception {
    Dataset<Row> all = Samples.allTypes(newRun().engine().spark());
    Dataset<Row> rows =
        all.selectExpr(
            Stream.of(all.schema().fields())
                .filter(field -> holds(field.dataType()))
                .map(StructField::name)
                .toArray(String[]::new));
    createTyped("typed", rows);
    Table table = table("typed");
    if (table instanceof AppendableTable) {
      try (Staged staged = ((AppendableTable) table).stageAppend(Data.of(rows))) {
        assertThat(staged.commit()).isEqualTo(Outcome.COMMITTED);
      }
    }

    Data data = table("typed").as(ReadableTable.class, "read").read();
    assertThat(data.dataset().toJSON().collectAsList())
        .containsExactlyInAnyOrderElementsOf(
            (table instanceof AppendableTable ? rows.union(rows) : rows).toJSON().collectAsList());
    Scanned.assertThatItAgrees(data, newRun().engine().storage());
  }
}
