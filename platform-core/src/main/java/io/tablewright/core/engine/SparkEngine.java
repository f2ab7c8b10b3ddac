package io.tablewright.core.engine;

import com.google.common.base.Suppliers;
import io.tablewright.api.Context;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.core.storage.HadoopStorage;
import io.tablewright.core.storage.Kerberos;
import io.tablewright.core.storage.SharedFolders;
import io.tablewright.core.thread.Cancellation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/** The engine: local threads where no cluster is configured, Spark tasks where one is. */
public final class SparkEngine implements Engine {
  private static final Pattern LOCAL_CORES = Pattern.compile("local(?:\\[(\\d+|\\*)(?:,.*)?])?");

  /** Several tasks a core even out pieces of different sizes. */
  private static final int STORAGE_TASKS_PER_CORE = 4;

  /** Executors may not have registered yet, or be started only once tasks wait for them. */
  private static final int MIN_CLUSTER_CORES = 8;

  private final Supplier<SparkSession> session;

  /** The same session without setting up Spark SQL, for work that needs only its context. */
  private final Supplier<SparkSession> bare;

  private final Map<String, String> settings;
  private final String master;
  private final HadoopStorage storage;
  private final ZoneId timeZone;
  private final Reporter reporter;
  private final Consumer<SparkSession> preparation;
  private final Storage.Request<Optional<Map<String, String>>> beforeStart;

  private SparkEngine(
      Supplier<SparkSession> session,
      Supplier<SparkSession> bare,
      Map<String, String> settings,
      String master,
      HadoopStorage storage,
      ZoneId timeZone,
      Reporter reporter,
      Storage.Request<Optional<Map<String, String>>> beforeStart,
      Consumer<SparkSession> preparation) {
    this.beforeStart = beforeStart;
    this.preparation = preparation;
    this.session = session;
    this.bare = bare;
    this.settings = Map.copyOf(settings);
    this.master = master;
    this.storage = storage;
    this.timeZone = timeZone;
    this.reporter = reporter;
  }

  /** An engine that starts Spark when it is first asked for. */
  public static SparkEngine lazy(SparkSettings settings, Reporter reporter) {
    Configuration hadoop = settings.hadoop();
    Kerberos login = new Kerberos(hadoop, settings.chosen(), settings.workingFolder());
    Supplier<SparkSession> session = Suppliers.memoize(() -> start(settings, login));
    return new SparkEngine(
        session,
        session,
        settings.chosen(),
        settings.master(),
        new HadoopStorage(hadoop, settings.workingFolder(), login),
        settings.timeZone(),
        reporter,
        () -> beforeStart(settings, login),
        any -> {});
  }

  /** An engine on the caller's session, which it leaves as it is. */
  public static SparkEngine on(
      SparkSession spark, java.nio.file.Path workingFolder, Reporter reporter) {
    Map<String, String> settings = new HashMap<>();
    scala.collection.Iterator<Tuple2<String, String>> all = spark.conf().getAll().iterator();
    while (all.hasNext()) {
      Tuple2<String, String> setting = all.next();
      if (setting._2() != null) {
        settings.put(setting._1(), setting._2());
      }
    }
    settings.put(SparkSettings.TIME_ZONE, spark.conf().get(SparkSettings.TIME_ZONE));
    return running(spark, () -> spark, settings, workingFolder, reporter);
  }

  /**
   * An engine on a session that was made for it. Touching the session's settings sets up all of
   * Spark SQL, which takes a second or two, so that waits until a task asks for the session.
   */
  public static SparkEngine owning(
      SparkSession spark, java.nio.file.Path workingFolder, Reporter reporter) {
    SparkContext context = spark.sparkContext();
    Map<String, String> settings = PlatformSession.settings(context.getConf());
    Supplier<SparkSession> guarded =
        () -> {
          SharedFolders.of(context.master(), settings).sessionSettings().forEach(spark.conf()::set);
          return spark;
        };
    return running(spark, Suppliers.memoize(guarded::get), settings, workingFolder, reporter);
  }

  private static SparkEngine running(
      SparkSession spark,
      Supplier<SparkSession> session,
      Map<String, String> settings,
      java.nio.file.Path workingFolder,
      Reporter reporter) {
    SparkContext context = spark.sparkContext();
    Configuration hadoop = new Configuration(context.hadoopConfiguration());
    // Notebooks set storage keys on the session, where Spark's own readers look too.
    settings.forEach(hadoop::set);
    return new SparkEngine(
        session,
        () -> spark,
        settings,
        context.master(),
        new HadoopStorage(hadoop, workingFolder, SharedFolders.of(context.master(), settings)),
        ZoneId.of(settings.getOrDefault(SparkSettings.TIME_ZONE, "UTC"), ZoneId.SHORT_IDS),
        reporter,
        Optional::empty,
        any -> {});
  }

  /** The same engine, which also does this to each session of a task's own. */
  public Engine preparing(Consumer<SparkSession> more) {
    return new SparkEngine(
        session, bare, settings, master, storage, timeZone, reporter, beforeStart, more);
  }

  /** Whether a master's executors are processes of their own. */
  public static boolean isCluster(String master) {
    return !LOCAL_CORES.matcher(master).matches();
  }

  private static Optional<Map<String, String>> beforeStart(SparkSettings settings, Kerberos login)
      throws IOException {
    if (SparkSession.getDefaultSession().isDefined()) {
      return Optional.empty();
    }
    login.logIn();
    return Optional.of(settings.spark());
  }

  private static SparkSession start(SparkSettings settings, Kerberos login) {
    try {
      login.logIn();
      SparkSession session = start(settings);
      login.logIn();
      return session;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** A JVM has room for one Spark, so a second engine gets a session of its own on the first's. */
  private static synchronized SparkSession start(SparkSettings settings) {
    if (SparkSession.getDefaultSession().isDefined()) {
      SparkSession session = SparkSession.getDefaultSession().get().newSession();
      settings
          .spark()
          .forEach(
              (key, value) -> {
                if (session.conf().isModifiable(key)) {
                  session.conf().set(key, value);
                }
              });
      return session;
    }
    SparkSession.Builder builder = SparkSession.builder();
    settings.spark().forEach(builder::config);
    return builder.getOrCreate();
  }

  @Override
  public SparkSession spark() {
    return spark("a task or a connector that needs a session");
  }

  @Override
  public SparkSession spark(String purpose) {
    if (SparkSession.getDefaultSession().isEmpty()) {
      LoggerFactory.getLogger("io.tablewright").info("Starting Spark for {}", purpose);
    }
    SparkSession spark = session.get();
    // Parts of Spark and Delta look for the session of the current thread.
    SparkSession.setActiveSession(spark);
    Cancellation.tagJobs(spark.sparkContext());
    if (!isCluster()) {
      DefaultsCatalog.load(spark);
    }
    return spark;
  }

  @Override
  public SparkContext sparkContext(String purpose) {
    SparkContext context = (isCluster() ? bare.get() : spark(purpose)).sparkContext();
    Cancellation.tagJobs(context);
    return context;
  }

  @Override
  public void prepare(SparkSession own) {
    storage.shared().sessionSettings().forEach(own.conf()::set);
    preparation.accept(own);
  }

  @Override
  public Storage storage() {
    return storage;
  }

  @Override
  public Map<String, String> settings() {
    return settings;
  }

  @Override
  public Optional<Map<String, String>> settingsBeforeStart() throws IOException {
    return beforeStart.call();
  }

  @Override
  public ZoneId timeZone() {
    return timeZone;
  }

  @Override
  public boolean isCluster() {
    return isCluster(master);
  }

  @Override
  public int cores() {
    Matcher local = LOCAL_CORES.matcher(master);
    if (!local.matches()) {
      return Math.max(MIN_CLUSTER_CORES, bare.get().sparkContext().defaultParallelism());
    }
    String cores = Objects.toString(local.group(1), "1");
    return cores.equals("*") ? Runtime.getRuntime().availableProcessors() : Integer.parseInt(cores);
  }

  @Override
  public <R> List<R> map(String label, Load load, List<? extends Work<R>> pieces)
      throws IOException {
    if (pieces.isEmpty()) {
      return List.of();
    }
    if (isCluster()) {
      int tasks =
          load == Load.CPU
              ? pieces.size()
              : Math.min(pieces.size(), cores() * STORAGE_TASKS_PER_CORE);
      return ClusterMap.run(sparkContext(label), label, tasks, pieces, storage);
    }
    try (Context.Progress progress = reporter.progress(label, pieces.size())) {
      LocalMap<R> map = new LocalMap<>(pieces, storage, progress);
      return load == Load.CPU ? map.onThreads(cores()) : map.asRequests();
    }
  }
}
