package io.tablewright.support.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.Staged;
import io.tablewright.testing.LocalPlatform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The state machine alone, on a table in memory whose rows arrive one at a time. */
class ExchangeTest {
  private static final List<String> ROWS = List.of("a", "b", "c");

  @TempDir Path folder;
  private final List<String> table = new ArrayList<>();
  private final Set<String> staged = new HashSet<>();
  private Lease lease;
  private String journal;

  /** One run's view of the table and its store. From some operation on, they fail. */
  private final class Access implements ControlStore, Steps {
    private final int failsAt;
    private final boolean dies;
    private int operations;

    Access(int failsAt, boolean dies) {
      this.failsAt = failsAt;
      this.dies = dies;
    }

    private void operate() throws IOException {
      int number = operations++;
      if (number == failsAt || (dies && number > failsAt)) {
        throw new IOException("Injected");
      }
    }

    @Override
    public Optional<Lease> lease() {
      return Optional.ofNullable(lease);
    }

    @Override
    public boolean acquire(Lease own) {
      lease = lease == null ? own : lease;
      return own.equals(lease);
    }

    @Override
    public void renew(Lease own) {}

    @Override
    public void release(Lease own) {
      lease = null;
    }

    @Override
    public Optional<String> journal() throws IOException {
      operate();
      return Optional.ofNullable(journal);
    }

    @Override
    public boolean writeJournal(Lease own, String text) throws IOException {
      operate();
      journal = text;
      operate();
      return true;
    }

    @Override
    public void clearJournal(String exchange) throws IOException {
      operate();
      journal = null;
    }

    @Override
    public String kind() {
      return "memory";
    }

    @Override
    public Map<String, String> prepare(String exchange) throws IOException {
      operate();
      return Map.of();
    }

    @Override
    public boolean exchange(Journal entry, Guard guard) throws IOException {
      for (String row : ROWS.subList(table.size(), ROWS.size())) {
        operate();
        table.add(row);
      }
      return true;
    }

    @Override
    public boolean isUntouched(Journal entry) {
      return table.isEmpty();
    }

    @Override
    public boolean takeBack(Journal entry) throws IOException {
      operate();
      if (table.size() < ROWS.size()) {
        table.clear();
      }
      return table.isEmpty();
    }

    @Override
    public void finish(Journal entry) throws IOException {
      operate();
    }

    @Override
    public List<String> leftovers() throws IOException {
      operate();
      return List.copyOf(staged);
    }

    @Override
    public void discard(String exchange) throws IOException {
      operate();
      staged.remove(exchange);
    }

    Staged stage() throws IOException {
      return Exchange.write(
          "t",
          this,
          this,
          LocalPlatform.in(folder),
          exchange -> {
            staged.add(exchange);
            return ROWS.size();
          });
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatFailedNeverShowsLaterAndWhatShowedStays(boolean dies) throws IOException {
    Set<List<String>> endings = new HashSet<>();
    for (int at = 0; at < 12; at++) {
      table.clear();
      boolean isCommitted = false;
      try (Staged write = new Access(at, dies).stage()) {
        isCommitted = write.commit().kind() == Outcome.Kind.COMMITTED;
      } catch (IOException untouched) {
        assertThat(table).isEmpty();
      }
      boolean wasSeen = table.equals(ROWS);
      assertThat(wasSeen || !isCommitted).isTrue();

      new Access(-1, false).stage().close();
      assertThat(table).as("after a failure at %d", at).isEqualTo(wasSeen ? ROWS : List.of());
      assertThat(journal).isNull();
      assertThat(staged).isEmpty();
      endings.add(List.copyOf(table));
    }
    assertThat(endings).hasSize(2);
  }

  @Test
  void aRunThatHasLostItsLeaseChangesNothing() throws IOException {
    try (Staged write = new Access(-1, false).stage()) {
      lease = Lease.of("0123456789abcdef", lease.holder(), 0);
      assertThat(write.commit().kind()).isNotEqualTo(Outcome.Kind.COMMITTED);
    }
    assertThat(table).isEmpty();
  }
}
