package io.tablewright.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.table.Data;
import io.tablewright.api.table.ReadableTable;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** For {@link ReadableTable}. */
public interface ReadingContract extends Subject {
  @Test
  default void readsEveryValueAsItIsStored() throws Exception {
    create("awkward", Samples.awkward(holdsNull()));

    assertThat(content("awkward")).isEqualTo(Samples.awkward(holdsNull()));
  }

  @Test
  default void splitsAndDatasetAgree() throws Exception {
    create("scanned", Samples.awkward(holdsNull()));
    Scanned.assertThatItAgrees(
        table("scanned").as(ReadableTable.class, "read").read(), newRun().engine().storage());
  }

  @Test
  default void anEmptyTableStillHasItsColumns() throws Exception {
    create("empty", Map.of());

    Data data = table("empty").as(ReadableTable.class, "read").read();

    assertThat(data.schema().fieldNames()).containsExactly("key", "value");
    assertThat(data.dataset().schema().catalogString()).isEqualTo(Samples.SCHEMA.catalogString());
    assertThat(data.dataset().collectAsList()).isEmpty();
  }
}
