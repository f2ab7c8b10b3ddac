package io.tablewright.synapse.standin;

import io.tablewright.testing.Shell;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * Stands in for a Synapse workspace or a SQL Server. It speaks TDS over TLS on loopback, so that
 * Microsoft's driver is part of every test, runs statements on H2, and enforces the rules that
 * Microsoft documents. It cannot show that the real service agrees with its own documentation.
 */
public final class StandIn implements AutoCloseable {
  public static final int SQL_SERVER = 3;
  public static final int DEDICATED = 6;
  public static final int SERVERLESS = 11;
  public static final String USER = "etl";
  static final String PASSWORD = "s3cr;et Pa}55";

  private static final String STORE_PASSWORD = "standin-store";
  private static Path keyStore;

  final int edition;
  private final SSLContext tls = SSLContext.getInstance("TLSv1.2");
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Map<String, Catalog> databases = new ConcurrentHashMap<>();
  private final List<String> statements = new CopyOnWriteArrayList<>();
  private final List<Rule> rules = new CopyOnWriteArrayList<>();
  private final Set<String> roles = ConcurrentHashMap.newKeySet();
  private volatile String user = USER;
  private volatile Path storage;

  /** What a test has the server do at a statement, or at {@code LOGIN database}. */
  public interface Action {
    void run() throws Exception;
  }

  private record Rule(Pattern pattern, boolean after, AtomicInteger times, Action action) {}

  public StandIn(int edition, String... databaseNames) throws Exception {
    this.edition = edition;
    for (String name : databaseNames) {
      databases.put(name, new Catalog(name));
    }
    reset();
    var keys = KeyManagerFactory.getInstance("PKIX");
    char[] password = STORE_PASSWORD.toCharArray();
    keys.init(KeyStore.getInstance(keyStore().toFile(), password), password);
    tls.init(keys.getKeyManagers(), null, null);
    background(
        () -> {
          while (true) {
            Socket socket = listener.accept();
            background(() -> new TdsConnection(this, socket, tls).serve());
          }
        });
  }

  /** A URL that trusts the server's certificate, and has no credentials. */
  public String url(String database) {
    return untrustingUrl(database)
        + ";trustStore="
        + keyStore
        + ";trustStorePassword="
        + STORE_PASSWORD;
  }

  public static String withLogin(String url) {
    return url + ";user=" + USER + ";password={" + PASSWORD.replace("}", "}}") + "}";
  }

  public String untrustingUrl(String database) {
    return "jdbc:sqlserver://127.0.0.1:" + listener.getLocalPort() + ";database=" + database;
  }

  public Catalog database(String name) {
    return databases.get(name);
  }

  /** All that the server was sent since the last reset. */
  public List<String> statements() {
    return List.copyOf(statements);
  }

  public List<String> statements(String pattern) {
    return statements.stream().filter(Pattern.compile(pattern).asPredicate()).toList();
  }

  public void reset() {
    statements.clear();
    rules.clear();
    user = USER;
    roles.clear();
    roles.add("db_owner");
  }

  /** Takes the login out of {@code db_owner}, and puts it into these roles. */
  public void demote(String... others) {
    roles.clear();
    roles.addAll(List.of(others));
  }

  /** Has the login enter as {@code dbo}, for whom IS_MEMBER is always 0. */
  public void enterAsDbo() {
    user = "dbo";
    roles.clear();
  }

  /** The folder that COPY INTO finds at {@code https://lake.example/}. */
  public void mount(Path folder) {
    storage = folder;
  }

  public void before(String pattern, int times, Action action) {
    rules.add(new Rule(Pattern.compile(pattern), false, new AtomicInteger(times), action));
  }

  /** Acts when the statement has taken effect, and its answer is not yet sent. */
  public void after(String pattern, int times, Action action) {
    rules.add(new Rule(Pattern.compile(pattern), true, new AtomicInteger(times), action));
  }

  public static Action error(int number, String message) {
    return () -> {
      throw new ServerError(number, message);
    };
  }

  public static Action disconnect() {
    return () -> {
      throw new EOFException();
    };
  }

  /** For {@link #after}: a trigger that the statement fires rolls the transaction back. */
  public static Action rollBackInTrigger() {
    return error(ServerError.ENDED_IN_TRIGGER, "The transaction ended in the trigger.");
  }

  /** Gives no answer until the client cancels. */
  public static Action stall() {
    return error(ServerError.SILENCE, "");
  }

  void receive(String statement) throws Exception {
    statements.add(statement);
    apply(statement, false);
  }

  void apply(String statement, boolean after) throws Exception {
    for (Rule rule : rules) {
      if (rule.after == after
          && rule.pattern.matcher(statement).find()
          && rule.times.getAndDecrement() > 0) {
        rule.action.run();
      }
    }
  }

  String user() {
    return user;
  }

  Set<String> roles() {
    return roles;
  }

  boolean ownsDatabase() {
    return user.equals("dbo") || roles.contains("db_owner");
  }

  boolean hasPermission(Catalog database, String permission) {
    return ownsDatabase()
        || database.isGranted(permission, user)
        || roles.stream().anyMatch(role -> database.isGranted(permission, role));
  }

  Path storage() {
    return storage;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private static void background(Action work) {
    // The task keeps the exception with which a closed socket ends it.
    Thread thread =
        new Thread(
            new FutureTask<>(
                () -> {
                  work.run();
                  return null;
                }),
            "stand-in");
    thread.setDaemon(true);
    thread.start();
  }

  private static synchronized Path keyStore() throws Exception {
    if (keyStore == null) {
      Path file = Shell.TARGET.resolve("stand-in.p12");
      Files.deleteIfExists(file);
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
      command.addAll(
          List.of("-genkeypair -keyalg EC -dname CN=127.0.0.1 -ext san=ip:127.0.0.1".split(" ")));
      command.addAll(List.of("-keystore", file.toString(), "-storepass", STORE_PASSWORD));
      Shell.finish(new ProcessBuilder(command).start()).ok();
      keyStore = file;
    }
    return keyStore;
  }
}
