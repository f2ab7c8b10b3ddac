package io.tablewright.support.many;

import static java.util.stream.Collectors.toSet;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Globs;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Threads;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableTemplate;
import io.tablewright.api.task.Result;
import io.tablewright.support.TableSelection;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a pattern matches, each with a counterpart that a {@link TableTemplate} names.
 */
public final class TableSet {
  public static final Option<String> RULES =
      Option.text(
              "rules",
              "FILE.yaml",
              "With {table}: a file that gives single tables options of their own.")
          .path();

  public static final Option<Integer> PARALLEL =
      Option.integer("parallel", 1, "With {table}: how many tables to work on at once.")
          .withDefault("4");

  public static final List<Option<?>> OPTIONS =
      List.of(RULES, PARALLEL, TableSelection.INCLUDE, TableSelection.EXCLUDE);

  private static final Pattern TABLE_FILE =
      Pattern.compile("(?is)(?![.~]).*\\.((csv|tsv|jsonl)(\\.(gz|bz2|zst))?|xls[xm]?|parquet)");

  private final Context context;
  private final Option<String> counterpart;
  private final int parallel;
  private final TableSelection selection;
  private final TableRules rules;
  private final List<TableCall> calls = new ArrayList<>();

  /** The work on one table. */
  @FunctionalInterface
  public interface TableWork {
    TableOutcome on(TableCall call) throws IOException;
  }

  /**
   * Finds the tables, and refuses names that would make two of them one.
   *
   * @param templated the options that hold templates, the counterpart's first
   * @param reading the options as the connector of the tables is to see them
   */
  public TableSet(
      String task,
      List<String> patterns,
      List<Option<String>> templated,
      Options options,
      Options reading,
      Context context)
      throws IOException {
    this.context = context;
    this.counterpart = templated.get(0);
    this.rules = new TableRules(task, options.find(RULES), context);
    this.selection =
        new TableSelection(
            context, reading.with(TableSelection.TABLES, patterns.toArray(String[]::new)));
    Map<Option<String>, TableTemplate> templates = new LinkedHashMap<>();
    for (Option<String> option : templated) {
      if (options.has(option)) {
        templates.put(option, TableTemplate.of(options.get(option), context.tables()));
      }
    }
    List<Table> tables = selection.tables(pattern -> search(pattern, reading, context));
    Set<String> spellings =
        tables.stream()
            .flatMap(table -> TableSelection.spellings(table.name()).stream())
            .collect(toSet());
    for (Table table : tables) {
      calls.add(
          new TableCall(table, rules.of(table.name(), spellings), options, templates, context));
    }
    this.parallel = Math.min(options.get(PARALLEL), calls.size());
    if (!options.has(TableSelection.INCLUDE)
        && !options.has(TableSelection.EXCLUDE)
        && tables.stream().noneMatch(BrokenTable.class::isInstance)) {
      rules.requireAllUsed();
    }
    for (Option<String> option : templates.keySet()) {
      List<String> references = distinct(option);
      if (option.is(Option.Trait.WRITTEN)) {
        context.tables().willWrite(option, references);
      }
    }
  }

  /**
   * The tables of a pattern or a folder. Where each file is a table, that includes those which a
   * lake's search passes over: sheets and CSV files, at the top also those named with a leading _.
   */
  public static List<Table> search(String pattern, Options options, Context context)
      throws IOException {
    Storage storage = context.engine().storage();
    Optional<Path> path =
        context.tables().path(pattern).filter(any -> !pattern.matches("(?s)[\\w-]{2,}:(?!/).*"));
    List<Table> found =
        new ArrayList<>(context.tables().search(pattern, options, TableSet::isTableFile));
    Set<String> known = found.stream().map(table -> table.name().reference()).collect(toSet());
    if (path.isEmpty() || known.contains(Storage.display(path.get()))) {
      return found;
    }
    List<FileStatus> entries =
        storage.status(path.get()).isPresent()
            ? storage.list(path.get())
            : Globs.expand(storage.fileSystem(path.get()), path.get());
    for (FileStatus entry : entries) {
      String file = Storage.display(entry.getPath());
      if (entry.isFile() && isTableFile(entry.getPath()) && !known.contains(file)) {
        context.tables().find(file, options).ifPresent(found::add);
      }
    }
    return found;
  }

  private static boolean isTableFile(Path file) {
    return TABLE_FILE.matcher(file.getName()).matches();
  }

  /**
   * Refuses the options for many tables in a call on one, and an output that many would share.
   *
   * @param isMany whether the call has a template for the counterpart
   */
  public static void check(Options options, boolean isMany, Option<String> output) {
    for (Option<?> option : isMany ? List.<Option<?>>of() : OPTIONS) {
      if (options.has(option)) {
        throw TablewrightException.invalid(
            "--" + option.name(),
            "it is for many tables",
            "Leave it out, or name their counterparts with {table}");
      }
    }
    if (options.has(output) && TableTemplate.isOne(options.get(output)) != isMany) {
      throw TablewrightException.invalid(
          "--" + output.name(),
          isMany ? "all tables would write to the same place" : "{table} is for many tables",
          isMany ? "Put {table} into its name" : "Name the table in full");
    }
  }

  /** Letter case is ignored, as catalogs and some file systems ignore it. */
  private List<String> distinct(Option<String> template) {
    Map<String, TableCall> byReference = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (TableCall call : calls) {
      TableCall rival =
          call.filled(template).map(reference -> byReference.put(reference, call)).orElse(null);
      if (rival != null) {
        throw TablewrightException.invalid(
            call.options().get(template),
            "it would stand for both " + rival.name() + " and " + call.name(),
            rival.name().equalsIgnoreCase(call.name())
                ? "Give one of them another name with --rules, under its name in its own letter case"
                : "Put {schema} or {database} into the name, or give one of them another name with --rules");
      }
    }
    return List.copyOf(byReference.keySet());
  }

  public List<TableCall> calls() {
    return calls;
  }

  /** How many tables are worked on at once. */
  public int parallel() {
    return parallel;
  }

  /** Whether {@code --include} and {@code --exclude} leave a table in. */
  public boolean includes(Table table) {
    return selection.isChosen(table);
  }

  /** Does the work on each table, side by side. One table's failure stops no other. */
  public List<TableOutcome> run(TableWork work) throws IOException {
    ThreadPoolExecutor pool = Threads.pool("tablewright-table", parallel);
    try (Context.Progress progress = context.progress("Tables", calls.size())) {
      List<Future<TableOutcome>> running = new ArrayList<>();
      calls.forEach(call -> running.add(pool.submit(() -> attempt(work, call, progress))));
      List<TableOutcome> outcomes = new ArrayList<>();
      for (Future<TableOutcome> outcome : running) {
        outcomes.add(outcome.get());
      }
      return outcomes;
    } catch (InterruptedException cancelled) {
      throw stop(pool, cancelled);
    } catch (ExecutionException fatal) {
      throw stop(pool, fatal.getCause());
    } finally {
      pool.shutdown();
    }
  }

  /** Waits for the tables at hand, so that none is written after the task has ended. */
  private static IOException stop(ThreadPoolExecutor pool, @Nullable Throwable cause) {
    pool.shutdownNow();
    while (!pool.isTerminated()) {
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
    if (cause instanceof Error) {
      throw (Error) cause;
    }
    Thread.currentThread().interrupt();
    return new InterruptedIOException("Cancelled");
  }

  private TableOutcome attempt(TableWork work, TableCall call, Context.Progress progress) {
    try {
      return work.on(call);
    } catch (Exception | LinkageError | StackOverflowError failure) {
      // Exception, as Spark throws checked ones without declaring them.
      return failed(call.name(), call.filled(counterpart), failure);
    } finally {
      progress.advance(1);
    }
  }

  public TableOutcome failed(String table, Optional<String> other, Throwable failure) {
    Status status =
        TablewrightException.within(failure)
            .map(TablewrightException::status)
            .orElse(Status.FAILED);
    Result result =
        Result.builder()
            .status(status)
            .message(context.redact(TablewrightException.describe(failure)))
            .build();
    return TableOutcome.of(table, other, TableOutcome.FAILED, result);
  }

  /** Something that the options ask for and that had no effect on any table. */
  public Optional<String> idleOption() {
    return calls.get(0).idle().entrySet().stream()
        .filter(item -> calls.stream().allMatch(call -> call.idle().containsKey(item.getKey())))
        .map(item -> TablewrightException.describe(item.getValue()))
        .findFirst();
  }
}
