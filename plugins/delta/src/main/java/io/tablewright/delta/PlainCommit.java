package io.tablewright.delta;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.delta.log.LogListing;
import io.tablewright.delta.log.Manifest;
import io.tablewright.delta.log.NewCommit;
import io.tablewright.delta.log.NewCommit.Operation;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.workspace.FileTree;
import io.tablewright.support.workspace.Partitions;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Publishes the staged files of {@link PlainWrites} as they are. */
final class PlainCommit {
  private final Engine engine;
  private final Path table;
  private final CommitPlan plan;

  PlainCommit(Engine engine, Path table, CommitPlan plan) {
    this.engine = engine;
    this.table = table;
    this.plan = plan;
  }

  /** Whether files lie in the folders of just these partition columns. */
  static boolean areLaidOut(Collection<String> files, List<String> partitionColumns) {
    return files.stream()
        .map(path -> List.copyOf(Partitions.parse(Partitions.of(path)).keySet()))
        .allMatch(partitionColumns::equals);
  }

  /** Returns false if another commit came first. An append goes on top of any that allows it. */
  boolean write(Path staged, Guard guard) throws IOException {
    Storage storage = engine.storage();
    boolean isAppend = plan.action() == CommitPlan.Action.APPEND;
    if (!isAppend && plan.isOvertaken()) {
      return false;
    }
    guard.check();
    // No reader sees them until the commit, and VACUUM removes them if that never comes.
    FileTree.move(storage, FileTree.visible(storage, staged), table);
    NewCommit commit =
        new NewCommit(
                storage,
                table,
                isAppend ? Operation.APPEND : Operation.OVERWRITE,
                plan.schema(),
                plan.files())
            .holding(plan.rows())
            .marked(plan.mark())
            .fencedBy(staged, guard);
    plan.transaction().ifPresent(commit::inTransaction);
    Manifest checked = manifest(plan.base()).orElseThrow();
    if (!isAppend) {
      commit.removing(checked);
    }
    for (long base = plan.base(); ; ) {
      if (commit.writeAs(base + 1)) {
        return true;
      }
      base = LogListing.of(storage, table).latest();
      if (plan.hasLanded()) {
        return true;
      }
      Optional<Manifest> now =
          isAppend
              ? manifest(base).filter(files -> isDefinedAlike(checked, files))
              : Optional.empty();
      if (now.isEmpty() || plan.transaction().filter(now.get()::hasTransaction).isPresent()) {
        return now.isPresent();
      }
    }
  }

  private Optional<Manifest> manifest(long version) throws IOException {
    return DeltaData.at(table, version, engine).manifest();
  }

  /** Whether the table still asks of new rows just what it did when they were staged. */
  private static boolean isDefinedAlike(Manifest then, Manifest now) {
    return now.takesPlainCommits()
        && now.plainSchema().equals(then.plainSchema())
        && now.partitionColumns().equals(then.partitionColumns());
  }
}
