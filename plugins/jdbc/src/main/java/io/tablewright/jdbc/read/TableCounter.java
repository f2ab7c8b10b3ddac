package io.tablewright.jdbc.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.BatchCountableTable;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.Table;
import io.tablewright.jdbc.Database;
import io.tablewright.jdbc.Dialect;
import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.JdbcOptions;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlFailure;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts the tables of one database, many to a round trip and a few round trips at a time. */
final class TableCounter implements BatchCountableTable.Counter {
  /** Each table of a statement holds its locks to the end, and lengthens the planning. */
  private static final int TABLES_PER_QUERY = 25;

  private final Database database;

  /** Tables of one database have equal counters, and so are counted together. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TableCounter && ((TableCounter) other).database.equals(database);
  }

  @Override
  public int hashCode() {
    return database.hashCode();
  }

  TableCounter(Database database) {
    this.database = database;
  }

  @Override
  public List<Count> count(List<Table> tables, boolean estimate, Context.Progress progress) {
    List<SqlTable> all = tables.stream().map(SqlTable.class::cast).collect(toList());
    try {
      return new Run(progress).count(all, estimate);
    } catch (SqlFailure failure) {
      return Collections.nCopies(tables.size(), failed(failure));
    }
  }

  private Count failed(SqlFailure failure) {
    return Count.failed(database.context().redact(TablewrightException.describe(failure)));
  }

  /** The state of one call. */
  private final class Run {
    private final Dialect dialect = database.dialect();
    private final Map<Relation, Count> counts = new ConcurrentHashMap<>();
    private final Context.Progress progress;

    /** Once the database is gone, the tables that are left fail without asking it again. */
    private volatile @Nullable SqlFailure outage;

    Run(Context.Progress progress) {
      this.progress = progress;
    }

    List<Count> count(List<SqlTable> tables, boolean estimate) {
      Function<Relation, Optional<String>> caveats = database.call(database, dialect::caveats);
      Map<Relation, Long> estimates =
          estimate ? database.call(database, dialect::estimates) : Map.of();
      List<SqlTable> exact = new ArrayList<>();
      for (SqlTable table : tables) {
        Long rows = estimates.get(table.relation());
        if (rows == null) {
          exact.add(table);
        } else {
          record(table, Count.of(rows, Count.Method.ESTIMATE));
        }
      }
      countInParallel(exact);
      List<Count> ordered = new ArrayList<>();
      for (SqlTable table : tables) {
        Count count = requireNonNull(counts.get(table.relation()));
        ordered.add(
            count.state() == Count.State.OK
                ? count.toBuilder().detail(caveats.apply(table.relation()).orElse(null)).build()
                : count);
      }
      return ordered;
    }

    private void countInParallel(List<SqlTable> tables) {
      int threads = database.setting(JdbcOptions.CONCURRENCY);
      int size = Math.min(TABLES_PER_QUERY, (tables.size() + threads - 1) / threads);
      ExecutorService pool = Executors.newFixedThreadPool(threads);
      try {
        List<CompletableFuture<Void>> batches = new ArrayList<>();
        for (int from = 0; from < tables.size(); from += size) {
          List<SqlTable> batch = tables.subList(from, Math.min(tables.size(), from + size));
          batches.add(CompletableFuture.runAsync(() -> countBatch(batch), pool));
        }
        batches.forEach(CompletableFuture::join);
      } finally {
        pool.shutdownNow();
      }
    }

    /** A batch that fails is counted table by table, so that only the one at fault fails. */
    private void countBatch(List<SqlTable> batch) {
      SqlFailure known = outage;
      if (known != null) {
        batch.forEach(table -> record(table, failed(known)));
        return;
      }
      try {
        long[] rows = database.call(batch.get(0).name(), session -> query(session, batch));
        for (int i = 0; i < rows.length; i++) {
          record(batch.get(i), Count.of(rows[i], Count.Method.QUERY));
        }
      } catch (SqlFailure failure) {
        if (failure.fault().concernsDatabase() || failure.fault() == Fault.TRANSIENT) {
          checkDatabase();
        }
        if (batch.size() == 1) {
          record(batch.get(0), failed(failure));
        } else {
          batch.forEach(table -> countBatch(List.of(table)));
        }
      }
    }

    private void checkDatabase() {
      try {
        database.call(database, dialect::list);
      } catch (SqlFailure failure) {
        outage = failure;
      }
    }

    private long[] query(Session session, List<SqlTable> batch) throws SQLException {
      StringJoiner sql = new StringJoiner(" UNION ALL ");
      for (int i = 0; i < batch.size(); i++) {
        String table = dialect.quote(batch.get(i).relation());
        sql.add("SELECT " + i + " AS i, " + dialect.countAll() + " AS n FROM " + table);
      }
      long[] rows = new long[batch.size()];
      session
          .query(sql.toString(), row -> Map.entry(row.getInt(1), row.getLong(2)))
          .forEach(count -> rows[count.getKey()] = count.getValue());
      return rows;
    }

    private void record(SqlTable table, Count count) {
      counts.put(table.relation(), count);
      progress.advance(1);
    }
  }
}
